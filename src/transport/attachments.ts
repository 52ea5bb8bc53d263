/** Files and links that an agent sends beside its words, written as the Markdown that shows them. */

export interface Attachment {
  name?: string;
  mimeType?: string;
  url?: string;
  base64?: string;
}

/** Markdown that shows `text` exactly as it is. */
export const literally = (text: string): string =>
  text
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, '\\$&')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '  \n' : gap));

export const isWebUrl = (url: unknown): url is string => typeof url === 'string' && /^https?:\/\/\S/i.test(url);

export const markdownLink = (label: string, url: string): string =>
  `[${literally(label)}](<${url.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;

const RASTER = /^image\/(png|jpe?g|gif|webp|avif|bmp)$/;

/** A picture, a link, or at least the file's name where a browser has no way to it. */
export function attachmentMarkdown({ name, mimeType = '', url, base64 }: Attachment): string {
  const label = name || url || mimeType;
  if (isWebUrl(url)) return markdownLink(label, url);
  if (!base64 || /[^\w+/=-]/.test(base64)) return literally(label);
  if (RASTER.test(mimeType)) return `!${markdownLink(name ?? '', `data:${mimeType};base64,${base64}`)}`;
  return markdownLink(label, `data:application/octet-stream;base64,${base64}`);
}

export const decodeText = (base64: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)));
