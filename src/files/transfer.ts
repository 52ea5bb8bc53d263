/** Gets a file to where the agent can find it. */
import { isObject, randomId, type FileReference, type Upload, type UploadSettings } from '../api.js';
import { typeOf } from './rules.js';

type Options = Parameters<Upload>[1];

export class UploadError extends Error {
  constructor(readonly status: number) {
    super(`The upload got the HTTP status ${status}.`);
  }
}

/** Only XMLHttpRequest tells how much of a request has gone. */
function postWithProgress(url: string, body: FormData, withCredentials: boolean, options: Options) {
  const { signal, onProgress } = options;
  return new Promise<{ status: number; text: string }>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', url);
    request.withCredentials = withCredentials;
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onload = () => resolve({ status: request.status, text: request.responseText });
    request.onerror = request.onabort = () => reject(new Error('The upload was cut off.'));
    signal.addEventListener('abort', () => request.abort());
    request.send(body);
  });
}

async function post(file: File, url: string, settings: UploadSettings, options: Options): Promise<unknown> {
  const { fetch, withCredentials = false } = settings;
  const body = new FormData();
  body.set('file', file);
  // The page's own `fetch` adds its credentials, which matter more than a progress bar.
  const credentials = withCredentials ? 'include' : 'same-origin';
  const response = await fetch?.(url, { method: 'POST', body, credentials, signal: options.signal });
  const { status, text } = response
    ? { status: response.status, text: await response.text() }
    : await postWithProgress(url, body, withCredentials, options);
  if (status < 200 || status > 299) throw new UploadError(status);
  const answer: unknown = JSON.parse(text);
  return isObject(answer) ? answer.fileId : undefined;
}

function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Whether files travel inside messages, as the page has nowhere to put them. */
export const goesInline = ({ upload, url }: UploadSettings): boolean => !upload && !url;

export async function transfer(file: File, settings: UploadSettings, options: Options): Promise<FileReference> {
  const { upload, url } = settings;
  const facts = { fileName: file.name, fileSize: file.size, mimeType: typeOf(file) };

  if (goesInline(settings)) {
    const inlineData = `data:${facts.mimeType};base64,${await toBase64(file)}`;
    return { fileId: `inline://${randomId()}`, ...facts, inlineData };
  }
  const fileId = await (upload ? upload(file, options) : post(file, url!, settings, options));
  if (!fileId || typeof fileId !== 'string') throw new Error('The upload gave no "fileId".');
  return { fileId, ...facts };
}
