import { fstatSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describeFault } from '../agent/express/fault.js';
import { ExpressError, type ExpressCompiler } from '../agent/index.js';
import { readText } from './read-text.js';
import { clean } from './terminal/text.js';

/** Prints a reply's messages on standard output, and its prose and faults on standard error. */
export async function express(compiler: ExpressCompiler, file: string | undefined, tags: boolean): Promise<void> {
  let messages = 0;
  let speaking = false;
  async function* source() {
    if (!tags) yield '<a2ui>';
    yield* readText(file ?? '-');
    if (!tags) yield '\n</a2ui>';
  }
  // The steps in between are of use only while something is still writing.
  const isStream = (file ?? '-') === '-' && !fstatSync(0).isFile();
  const endProse = () => {
    if (speaking) process.stderr.write('\n');
    speaking = false;
  };
  try {
    for await (const output of compiler.compile(isStream ? source() : await text(source()))) {
      if (typeof output === 'string') {
        speaking = true;
        process.stderr.write(clean(output));
      } else {
        endProse();
        messages++;
        // JSON leaves DEL and the C1 controls as they are, and a terminal obeys those.
        console.log(
          JSON.stringify(output).replace(/[\x7f-\x9f]/g, (code) => `\\u00${code.charCodeAt(0).toString(16)}`),
        );
      }
    }
    endProse();
    if (!messages)
      console.error('note: no UI was found between <a2ui> and </a2ui>. For bare statements, use --no-tags.');
  } catch (error) {
    endProse();
    if (!(error instanceof ExpressError)) throw error;
    console.error(clean(error.faults.map(describeFault).join('\n')));
    process.exitCode = 1;
  }
}
