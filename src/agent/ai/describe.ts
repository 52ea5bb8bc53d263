/** What a client sends, in words for the model. */
import type { FilePart, UserContent } from 'ai';
import { actionOf, base64Of, omitFileContent, type FileReference, type JsonObject, type Outgoing } from '../../core.js';
import type { Turn } from '../turn.js';
import { clip } from './history.js';

/** What providers commonly read. Of any other file the model gets only the name. */
const READABLE = /^(image\/(png|jpeg|gif|webp)|application\/pdf|text\/[\w.+-]+)$/;
const ERROR_LENGTH = 500;

export const toJsonText = (value: unknown): string => JSON.stringify(value, omitFileContent) ?? 'null';

/** Always a `data:` URL, as the AI SDK would download any other. */
function toPart(file: FileReference): FilePart[] {
  const { mimeType: mediaType, fileName: filename } = file;
  const base64 = base64Of(file);
  if (!base64 || !READABLE.test(mediaType)) return [];
  return [{ type: 'file', mediaType, filename, data: `data:${mediaType};base64,${base64}` }];
}

export function describeMessage(message: Outgoing, files: FileReference[]): string {
  const action = actionOf(message);
  if (action)
    return `[Event ${toJsonText(action.name)} on surface ${toJsonText(action.surfaceId)}: ${toJsonText(action.context)}]`;
  return [message.text, ...files.map((file) => `[Attached: ${toJsonText(file)}]`)].filter(Boolean).join('\n');
}

/** The data of `sendDataModel` surfaces, to follow a message. It may be cut, so the one acted on and the newest lead. */
export function describeData(
  { message, dataModels, omittedDataModels }: Pick<Turn, 'message' | 'dataModels' | 'omittedDataModels'>,
  length: number,
): string {
  const actedOn = actionOf(message)?.surfaceId;
  const newest = Object.keys(dataModels).toReversed();
  if (!newest.length) return '';
  const ids = newest.toSorted((a, b) => Number(b === actedOn) - Number(a === actedOn));
  const data = `{${ids.map((id) => `${toJsonText(id)}:${toJsonText(dataModels[id])}`).join()}}`;
  const omitted = omittedDataModels ? ` Too much to send: ${clip(toJsonText(omittedDataModels), ERROR_LENGTH)}` : '';
  return `\n[Data on screen, by surface: ${clip(data, length)}${omitted}]`;
}

export function withFiles(text: string, files: FileReference[]): UserContent {
  const parts = files.flatMap(toPart);
  return parts.length ? [{ type: 'text', text }, ...parts] : text;
}

export const describeError = (error: JsonObject): string =>
  `[The client could not show part of your UI: ${clip(toJsonText(error), ERROR_LENGTH)}]`;

export const describeFaults = (faults: string): string =>
  `[Your UI has mistakes. The user has read your words, so send only the whole block again, corrected.]\n${faults}`;

export const BROKEN_OFF =
  '[That answer was stopped. A block that was still open has left its surface as it was, or unfinished.]';
