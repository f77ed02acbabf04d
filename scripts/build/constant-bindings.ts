import type { Plugin } from 'vite';

/**
 * V8 folds a module's constants into the code that it compiles, but not those that it imports or exports, which are live
 * bindings. This passes each through a constant of its own. It is worth about 3% of a tick.
 */
export const constantBindings: Plugin = {
  name: 'constant-bindings',
  renderChunk(code) {
    const { body } = this.parse(code);
    const reassignable = new Set(
      body.flatMap((node) =>
        node.type === 'VariableDeclaration' && node.kind === 'let'
          ? node.declarations.map(({ id }) => code.slice(id.start, id.end))
          : [],
      ),
    );
    return body.reduceRight((text, node) => {
      const replace = (written: string): string => text.slice(0, node.start) + written + text.slice(node.end);
      const nameOf = ({ start, end }: { start: number; end: number }): string => code.slice(start, end);
      if (node.type === 'ImportDeclaration' && node.source.value.startsWith('./')) {
        const named = node.specifiers.filter((each) => each.type === 'ImportSpecifier');
        if (named.length === 0 || named.length < node.specifiers.length) return text;
        const imports = named.map(({ imported, local }) => `${nameOf(imported)} as ${local.name}$live`);
        const copies = named.map(({ local }) => `${local.name} = ${local.name}$live`);
        return replace(`import { ${imports.join(', ')} } from ${nameOf(node.source)};\nconst ${copies.join(', ')};`);
      }
      if (node.type !== 'ExportNamedDeclaration' || node.source || node.specifiers.length === 0) return text;
      const live = node.specifiers.find(({ local }) => reassignable.has(nameOf(local)));
      if (live) this.error(`${nameOf(live.local)} is exported, and so must not be reassigned`);
      const copies = node.specifiers.map(({ local }, i) => `export$${i} = ${nameOf(local)}`);
      const exports = node.specifiers.map(({ exported }, i) => `export$${i} as ${nameOf(exported)}`);
      return replace(`const ${copies.join(', ')};\nexport { ${exports.join(', ')} };`);
    }, code);
  },
};
