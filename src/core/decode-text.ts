import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/**
 * A text file's characters: UTF-8, or UTF-16 if a byte-order mark says so, as Windows PowerShell writes it. The mark is
 * dropped, and bytes that mean nothing become U+FFFD.
 */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
