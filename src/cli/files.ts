/** The files that commands take and write. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Option } from 'commander';
import { utf8Decoder } from './read-text.js';

/** An option whose value is a list of files. */
export const filesOption = (flags: string, description: string) =>
  new Option(flags, `${description}; may be repeated`)
    .argParser((file, files: string[]) => [...files, file])
    .default([], 'none');

/** Runs `work` on a file's text. Any fault names the file. */
export function withFile<T>(file: string, work: (text: string) => T): T {
  try {
    const decode = utf8Decoder();
    return work(decode(readFileSync(file)) + decode());
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`, { cause: error });
  }
}

/** Writes each text to its path, and says so. */
export function writeFiles(texts: Record<string, string>): void {
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    console.log(`Wrote ${path}`);
  }
}
