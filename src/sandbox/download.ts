/** Offers a file to save. */
export function download(name: string, content: BlobPart | BlobPart[], type = 'application/octet-stream'): void {
  const url = URL.createObjectURL(new Blob([content].flat(), { type }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
