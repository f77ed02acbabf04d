export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Tells a trace from a scene by its first bytes. */
export function isTrace(bytes: Uint8Array): boolean {
  return isGzip(bytes) || /^\s*\{\s*"type"\s*:\s*"header"/.test(new TextDecoder().decode(bytes.subarray(0, 100)));
}
