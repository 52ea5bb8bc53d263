import { text as joined } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { Registry } from '../core.js';
import { chosenCatalogs, withCatalogChoice, type CatalogChoice } from './catalog-files.js';
import { EncodingError, readText } from './read-text.js';
import { StreamCheck, type Finding } from './stream-check.js';
import { DRAWN_CATALOGS, terminalRegistry } from './terminal/catalogs.js';

interface Options extends CatalogChoice {
  strict?: boolean;
  json?: boolean;
}

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** An agent's text must not steer the terminal, or pass for another line of the report. */
const printable = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');

/** A captured event stream becomes its data, on the same lines. No line of JSON starts like an SSE field. */
const withoutFraming = (text: string) => text.replace(/(?<=^|[\r\n])(data: ?|(event|id|retry)?:[^\r\n]*)/g, '');

async function check(
  file: string,
  registry: Registry,
  strict?: boolean,
): Promise<{ findings: Finding[]; messages: number }> {
  try {
    const stream = new StreamCheck(withoutFraming(await joined(readText(file))), registry, strict);
    return { findings: await stream.run(), messages: stream.messages };
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    return { findings: [{ line: 1, code: 'PARSE_ERROR', severity: 'error', message: error.message }], messages: 0 };
  }
}

async function validate(files: string[], options: Options, command: Command): Promise<void> {
  const { strict, json } = options;
  if (!files.length && process.stdin.isTTY) command.help({ error: true });
  const registry = terminalRegistry(chosenCatalogs(options) ?? DRAWN_CATALOGS);
  const totals = { message: 0, error: 0, warning: 0 };
  for (const file of files.length ? files : ['-']) {
    const name = file === '-' ? 'stdin' : file;
    const { findings, messages } = await check(file, registry, strict);
    for (const finding of findings) {
      const { line, severity, path, message, code } = finding;
      totals[severity]++;
      console.log(
        json
          ? JSON.stringify({ file: name, ...finding })
          : printable(`${name}:${line}: ${severity} at ${path ?? '/'}: ${message} [${code}]`),
      );
    }
    totals.message += messages;
  }
  if (!json)
    console.log(
      Object.entries(totals)
        .map(([noun, number]) => count(number, noun))
        .join(', '),
    );
  if (totals.error) process.exitCode = 1;
}

export function addValidateCommand(program: Command): void {
  withCatalogChoice(program.command('validate'), 'the extended and hours catalogs')
    .description('check streams of A2UI messages as the widget would')
    .argument('[files...]', 'JSON, JSONL or captured SSE, each a whole conversation; "-" or none reads standard input')

    .option('--strict', 'make no repairs, and count every warning as an error')
    .option('--json', 'print each finding as a line of JSON')
    .action(validate);
}
