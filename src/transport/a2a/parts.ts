/** What each kind of A2A part holds, with the marks that Google's ADK adds. */
import { isA2uiType, messagesIn } from '../../protocol/bindings.js';
import { unwrap } from '../../protocol/envelope.js';
import { isObject, type JsonObject } from '../../protocol/json.js';
import { decodeText, type Attachment } from '../attachments.js';
import { isWebUrl } from '../drawing.js';
import type { Part } from './wire.js';

const isLabelledA2ui = ({ mediaType, metadata, file }: Part) =>
  [mediaType, metadata?.mimeType, file?.mimeType].some(isA2uiType);

/** A model's private reasoning. Frameworks built on ADK put their own prefix on its key. */
export const isThought = ({ metadata }: Part): boolean =>
  Object.entries(metadata ?? {}).some(([key, value]) => /(^|_)thought$/.test(key) && value);

export const isWords = (part: Part): part is Part & { text: string } =>
  typeof part.text === 'string' && !isThought(part) && !isLabelledA2ui(part);

export const wordsIn = (parts: Part[] = []): string =>
  parts
    .filter(isWords)
    .map(({ text }) => text)
    .join('');

export function attachmentIn({ file, filename, mediaType, url, raw }: Part): Attachment | undefined {
  if (file) return { name: file.name, mimeType: file.mimeType, url: file.uri, base64: file.bytes };
  if (url || raw) return { name: filename, mimeType: mediaType, url, base64: raw };
}

export interface ToolPart {
  id?: string;
  name?: string;
  args?: JsonObject;
  response?: JsonObject;
}

export const toolCallIn = ({ metadata, data }: Part): ToolPart | undefined =>
  metadata?.adk_type === 'function_call' ? data : undefined;

export const toolResultIn = ({ metadata, data }: Part): ToolPart | undefined =>
  metadata?.adk_type === 'function_response' ? data : undefined;

/** The A2UI in a part: messages, or JSON texts of them. */
export function a2uiIn(part: Part): unknown[] | undefined {
  // A 1.0 server wraps a list for a 0.3 client.
  const data = part.metadata?.data_part_compat ? part.data?.value : part.data;
  // The A2UI SDK's ADK tool returns what it has validated.
  if (!isLabelledA2ui(part)) return messagesIn(toolResultIn(part)?.response?.validated_a2ui_json ?? data);
  const base64 = attachmentIn(part)?.base64;
  const content = base64 ? decodeText(base64) : (data ?? part.text);
  return content === undefined ? undefined : unwrap(content);
}

/** The page to sign in at. A2A has no field for it, so it is known by its name. */
export function signInUrlIn(value: unknown, depth = 0): string | undefined {
  if (typeof value !== 'object' || !value || depth > 10) return;
  const fields = isObject(value) ? Object.entries(value) : [];
  const named = fields.find(([key, url]) => /^(auth\w*|sign_?in|login|consent)?_?ur[il]$/i.test(key) && isWebUrl(url));
  // ADK gives the bare endpoint first, and then the address that is made for this user.
  const inner = Object.values(value).map((item) => signInUrlIn(item, depth + 1));
  return (named?.[1] as string | undefined) ?? inner.findLast(Boolean);
}
