import { isObject } from './json.js';

/** A file of the user's, as the file upload catalog describes it. The chat's attachments have the same form. */
export interface FileReference {
  /** What the host's upload gave, or `inline://…` if the content is in `inlineData`. */
  fileId: string;
  fileName: string;
  /** In bytes. */
  fileSize: number;
  mimeType: string;
  /** The content, as a base64 `data:` URI. */
  inlineData?: string;
}

export const isFileReference = (value: unknown): value is FileReference =>
  isObject(value) &&
  typeof value.fileId === 'string' &&
  typeof value.fileName === 'string' &&
  typeof value.fileSize === 'number' &&
  typeof value.mimeType === 'string' &&
  (value.inlineData === undefined || typeof value.inlineData === 'string');

/** Every file named anywhere in some JSON, such as a message or an action's context. Each is listed once. */
export function filesIn(json: unknown): FileReference[] {
  const found = new Map<string, FileReference>();
  const visit = (value: unknown): void => {
    if (isFileReference(value)) found.set(value.fileId, value);
    else if (typeof value === 'object' && value) Object.values(value).forEach(visit);
  };
  visit(json);
  return [...found.values()];
}

/** A `JSON.stringify` replacer that leaves out the content of files, which is never stored or logged. */
export function omitFileContent(this: unknown, key: string, value: unknown): unknown {
  return key === 'inlineData' && isFileReference(this) ? undefined : value;
}

/** A copy of some JSON in which files have only their names and ids. */
export const withoutFileContent = <T>(json: T): T => JSON.parse(JSON.stringify(json, omitFileContent));

/** The base64 text of an inline file, without the head of its `data:` URI. */
export const base64Of = ({ inlineData }: FileReference): string | undefined =>
  inlineData?.slice(inlineData.indexOf(',') + 1);

/** The `blob:` URLs that this page has made for an agent's files. Those in a stored conversation have died with their page. */
export const savedFileUrls = new Set<string>();
