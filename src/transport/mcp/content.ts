import { isA2uiType, messagesIn } from '../../protocol/bindings.js';
import { tryJson } from '../../protocol/json.js';
import { decodeText, showAttachment, type Attachment } from '../attachments.js';
import type { Link } from '../connection.js';
import { isWebUrl } from '../drawing.js';
import { showText } from '../passage.js';

/** A block of a tool's result, or the contents of a resource. */
export interface Content {
  type?: string;
  mimeType?: string;
  text?: string;
  /** Base64: `blob` in a resource, `data` in a picture or a sound. */
  blob?: string;
  data?: string;
  uri?: string;
  name?: string;
  title?: string;
  resource?: Content;
  annotations?: { audience?: string[] };
}

export interface ContentOptions {
  /** Only UI is shown. */
  isQuiet?: boolean;
  /** Reads a resource that a block links to. */
  read(uri: string): Promise<Content[]>;
}

const isForUser = ({ annotations }: Content) => annotations?.audience?.join() !== 'assistant';

/** A link of no stated type is read too, if only the server can resolve it. */
const mayLinkToUi = ({ type, mimeType, uri }: Content) =>
  type === 'resource_link' && (mimeType ? isA2uiType(mimeType) : !isWebUrl(uri));

const attachmentIn = ({ name, title, uri, mimeType, blob, data }: Content): Attachment => ({
  name: name ?? title ?? uri?.split('/').at(-1),
  mimeType,
  url: blob ? undefined : uri,
  base64: blob ?? data,
});

/** Returns whether the block held A2UI. */
function showBlock(link: Link, block: Content, isQuiet?: boolean): boolean {
  const content = block.resource ?? block;
  const { mimeType, blob, text } = content;
  if (isA2uiType(mimeType)) {
    const json = blob ? decodeText(blob) : text;
    if (json) link.receive(json);
    return !!json;
  }
  if (text === undefined) {
    const isFile = content.uri ?? content.data;
    if (isFile && !isQuiet) showAttachment(link, attachmentIn(content));
    return false;
  }
  const json = tryJson(text);
  const messages = messagesIn(json);
  if (messages) link.receive(messages);
  // Other JSON, and the text of a resource, are for a model.
  if (typeof json === 'object' || block.resource) return !!messages;
  let drew = false;
  const draw = (message: unknown) => {
    drew = true;
    link.receive(message);
  };
  showText(isQuiet ? { ...link, text() {} } : link, text, undefined, draw);
  return drew;
}

/** Shows blocks in order, and returns whether any held A2UI. */
export async function showContent(link: Link, blocks: Content[], { isQuiet, read }: ContentOptions): Promise<boolean> {
  let drew = false;
  for (const block of blocks.filter(isForUser)) {
    let linked: Content[] = [];
    if (mayLinkToUi(block)) {
      const reading = read(String(block.uri));
      linked = await (block.mimeType ? reading : reading.catch(() => []));
    }
    const linkedUi = linked.filter((content) => showBlock(link, { mimeType: block.mimeType, ...content }, true));
    if (linkedUi.length || showBlock(link, block, isQuiet)) drew = true;
  }
  return drew;
}
