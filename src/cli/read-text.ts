import { createReadStream } from 'node:fs';

export class EncodingError extends Error {
  constructor() {
    super('This is not UTF-8 text. If it was saved as UTF-16 or Windows-1252, save it again as UTF-8.');
  }
}

/** Turns the pieces of one file into text, without any byte order mark. Call it with nothing at the end. */
export function utf8Decoder(): (bytes?: Uint8Array) => string {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  return (bytes) => {
    // UTF-16 with no mark would pass for UTF-8 with a zero beside each letter.
    if (bytes?.includes(0)) throw new EncodingError();
    try {
      return decoder.decode(bytes, { stream: !!bytes });
    } catch {
      throw new EncodingError();
    }
  };
}

/** The text of a file as it arrives. `-` is standard input. */
export async function* readText(file: string): AsyncGenerator<string> {
  const decode = utf8Decoder();
  for await (const bytes of file === '-' ? process.stdin : createReadStream(file)) yield decode(bytes);
  yield decode();
}
