/** Files that an agent sends beside its words. */
import { savedFileUrls } from '../protocol/files.js';
import { randomId } from '../protocol/json.js';
import type { Link } from './connection.js';
import { canDraw, drawSurface, isWebUrl, literally, markdownLink } from './drawing.js';

export interface Attachment {
  name?: string;
  mimeType?: string;
  url?: string;
  base64?: string;
}

const bytesIn = (base64: string) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

export const decodeText = (base64: string): string => new TextDecoder().decode(bytesIn(base64));

const PICTURE = /^image\/(png|jpe?g|gif|webp|avif|bmp)$/;

/** A saved file comes from the page's own origin, so it is never one that runs. */
const DOCUMENT = /\.(pdf|txt|md|csv|tsv|json|ics|docx|xlsx|pptx|odt|ods|odp|mp3|wav|ogg|mp4|webm)$/i;

function showMedia(link: Link, component: string, { name, mimeType, base64 }: Attachment): void {
  const url = `data:${mimeType};base64,${base64}`;
  const components = [{ id: 'root', component, url, description: name }];
  drawSurface(link, `agent-file-${randomId()}`, { components });
}

function saveLink(name: string, base64: string): string {
  const url = URL.createObjectURL(new Blob([bytesIn(base64)], { type: 'application/octet-stream' }));
  savedFileUrls.add(url);
  return `[${literally(name)}](<${url}> "${literally(name)}")`;
}

/** Shows a link, a picture or a sound, or at least the file's name where the visitor has no safe way to it. */
export function showAttachment(link: Link, attachment: Attachment): void {
  const { name = '', mimeType = '', url, base64 } = attachment;
  const say = (markdown: string) => link.text(markdown, randomId());
  if (isWebUrl(url)) return say(markdownLink(name || url, url));
  if (base64 && canDraw(link)) {
    if (PICTURE.test(mimeType)) return showMedia(link, 'Image', attachment);
    if (/^audio\/[\w.+-]+$/.test(mimeType)) return showMedia(link, 'AudioPlayer', attachment);
  }
  const fileName = name || `file.${mimeType.split('/').at(-1)}`;
  say(base64 && DOCUMENT.test(fileName) ? saveLink(fileName, base64) : literally(name || url || fileName));
}
