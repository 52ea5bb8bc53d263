/** The user's files in a message. They live and go with that message, so no other conversation can reach them. */
import {
  actionOf,
  base64Of,
  filesIn,
  isObject,
  randomId,
  withoutFileContent,
  type FileReference,
  type JsonObject,
} from '../../core.js';
import { overLimit, Refusal, type ServingLimits } from '../limits.js';
import type { Input } from '../log/records.js';

/** Base64 takes four characters for three bytes. */
const BASE64_GROWTH = 4 / 3;

/** The size of the longest body or frame that is worth reading. */
export const longestBody = ({ bodyBytes, fileBytes }: Pick<ServingLimits, 'bodyBytes' | 'fileBytes'>): number =>
  bodyBytes + Math.ceil(fileBytes * BASE64_GROWTH);

const sizeOf = (base64: string) => Math.floor((base64.replace(/==?$/, '').length * 3) / 4);

/** A file as A2A and AG-UI carry it: its content or its address, and perhaps more about it. Nothing is checked. */
interface FilePart {
  base64?: unknown;
  url?: unknown;
  fileName?: unknown;
  mimeType?: unknown;
  metadata?: unknown;
}

function toReference({ base64, url, fileName, mimeType, metadata }: FilePart): JsonObject {
  const told = isObject(metadata) ? metadata : {};
  const facts = { fileName: fileName || told.filename || 'file', mimeType: mimeType || 'application/octet-stream' };
  if (typeof base64 !== 'string') return { fileId: url, ...facts, fileSize: told.fileSize ?? 0 };
  const inlineData = `data:${facts.mimeType};base64,${base64}`;
  return { fileId: told.fileId ?? `inline://${randomId()}`, ...facts, fileSize: sizeOf(base64), inlineData };
}

/** The `files` of a message, if it came with any. */
export const filesField = (parts: FilePart[]): JsonObject => (parts.length ? { files: parts.map(toReference) } : {});

function checkContent(file: FileReference): void {
  const base64 = base64Of(file) ?? '';
  const isDataUri = file.inlineData === `data:${file.mimeType};base64,${base64}` && !/[^\w+/=]/.test(base64);
  if (!isDataUri || sizeOf(base64) !== file.fileSize)
    throw new Refusal(400, 'A file\'s "inlineData" must be a base64 data URI of its "mimeType" and its "fileSize".');
}

/** Refuses a message whose files, or whose other parts, are too large. */
export function checkFiles(input: Input, limits: ServingLimits): void {
  const { files, ...others } = separateFiles(input);
  const inline = files.filter(({ inlineData }) => inlineData !== undefined);
  inline.forEach(checkContent);
  const bytes = inline.reduce((total, { fileSize }) => total + fileSize, 0);
  if (bytes > limits.fileBytes) throw overLimit(413, 'fileBytes', limits);
  const rest = new TextEncoder().encode(JSON.stringify(others));
  if (rest.length > limits.bodyBytes) throw overLimit(413, 'bodyBytes', limits);
}

/** An input for the agent: its files in one list, and nowhere else with their content. */
export function separateFiles(input: Input): Input & { files: FileReference[] } {
  const { message, dataModels } = input;
  const action = actionOf(message);
  // A form may send its files only through `sendDataModel`.
  const sent = [action && dataModels[action.surfaceId], action?.context, message.files];
  return { ...withoutFileContent(input), files: structuredClone(filesIn(sent)) };
}
