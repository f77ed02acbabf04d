import type { Plugin } from '../api/plugin.ts';

interface Node<Value> {
  value?: Value;
  next: WeakMap<Plugin, Node<Value>>;
}

/** Remembers what `make` gave for each list of plugins, for as long as those plugins live. */
export function perPlugins<Value>(make: (plugins: readonly Plugin[]) => Value): (plugins?: readonly Plugin[]) => Value {
  const root: Node<Value> = { next: new WeakMap() };
  return (plugins = []) => {
    let node = root;
    for (const plugin of plugins) {
      const next = node.next.get(plugin) ?? { next: new WeakMap() };
      node.next.set(plugin, next);
      node = next;
    }
    node.value ??= make(plugins);
    return node.value;
  };
}
