import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Slugger from 'github-slugger';
import { marked } from 'marked';
import { ROOT } from '../support/build.ts';

/** A page's fenced blocks, links and anchors. */
export function readPage(page) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const [blocks, links, anchors] = [[], [], []];
  const slugger = new Slugger();
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'link' || token.type === 'image') links.push(token.href);
    if (token.type === 'heading') anchors.push(slugger.slug(token.text));
    if (token.type !== 'code') return;
    const [, language, title] = /^(\S*)(?: title="(.*)")?/.exec(token.lang ?? '');
    blocks.push({ language, title, body: token.text });
  });
  return { text, blocks, links, anchors };
}
