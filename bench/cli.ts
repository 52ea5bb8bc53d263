/** `npm run bench:cli -- [--runs 3] [--only PATTERN]`: the built command line, at a usual size and ten times that. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median } from './measure.js';
import { card, column, data, form, growing, list, range, surface, text } from './messages.js';

interface Job {
  args: string[];
  input: string;
  /** What the agent shows, for `connect`. */
  served?: object[];
  /** What the output must have. */
  expect: string;
}

const CLI = fileURLToPath(new URL('../dist/esm/cli.js', import.meta.url));
const REPORT_CPU = `data:text/javascript,process.on('exit', () => console.error('CPU', JSON.stringify(process.cpuUsage())))`;

const jsonl = (messages: object[]) => messages.map((message) => `${JSON.stringify(message)}\n`).join('');
const validate = (input: string, expect = '0 errors') => ({ args: ['validate'], input, expect });
const express = (lines: string[], expect: string) => ({
  args: ['express', '--no-tags'],
  input: lines.join('\n'),
  expect,
});
const connect = (served: object[], input: string, expect: string) => ({ args: ['connect'], served, input, expect });
const faulty = (count: number) =>
  range(count, (i) => surface([column('root', ['a', 'b']), text('a', 5)], {}, `s${i}`)).flat();

const JOBS: Record<string, (n: number) => Job> = {
  'validate: 90 cards': (n) => validate(jsonl(range(90 * n, (i) => card(`s${i}`)).flat())),
  'validate: 90 cards with two faults each': (n) => validate(jsonl(faulty(90 * n)), `${180 * n} errors`),
  'validate: those as one indented document': (n) =>
    validate(JSON.stringify(faulty(90 * n), null, 2), `${180 * n} errors`),
  'validate: a list of 10,000 rows, and 1,000 writes': (n) =>
    validate(jsonl([...list(10_000 * n), ...range(1000 * n, (i) => data(`/rows/${i}/name`, 'Sold'))])),
  'express: a form of 100 fields': (n) =>
    express(
      [
        `root = Column([${range(100 * n, (i) => `f${i}`)}])`,
        ...range(100 * n, (i) => `f${i} = TextField("Field ${i}", $/form/f${i})`),
      ],
      `Field ${100 * n - 1}`,
    ),
  'express: 1,000 rows of data': (n) =>
    express(
      ['root = Text($/rows/0/name)', `$/rows = [${range(1000 * n, (i) => `{name: "Item ${i}", price: ${i}.5}\n`)}]`],
      `Item ${1000 * n - 1}`,
    ),
  'connect: a form of 100 fields, and five edits': (n) =>
    connect(form(100 * n), range(5, (i) => `${i + 1}=Edit ${i}\n`).join(''), 'Field 4: Edit 4'),
  'connect: a list of 400 rows': (n) => connect(list(400 * n), '', `Item ${400 * n - 1}`),
  'connect: 90 cards': (n) => connect(range(90 * n, (i) => card(`s${i}`)).flat(), '', `s${90 * n - 1}`),
  'connect: 100 texts, each resending its parent': (n) =>
    connect([...surface([text('root', '')]), ...growing(100 * n)], '', `Line ${100 * n - 1}`),
};

let served: object[] = [];
const server = createServer((_, response) => {
  response.setHeader('Content-Type', 'text/event-stream');
  for (const message of served) response.write(`data: ${JSON.stringify(message)}\n\n`);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

/** CPU milliseconds of the whole process. */
async function measure(job: Job): Promise<number> {
  served = job.served ?? [];
  const child = spawn(process.execPath, ['--import', REPORT_CPU, CLI, ...job.args, ...(job.served ? [url] : [])]);
  child.stdin.end(job.input);
  const [output, errors] = await Promise.all([readAll(child.stdout), readAll(child.stderr)]);
  if (!output.includes(job.expect))
    throw new Error(`No "${job.expect}" in: ${output.slice(-300)}${errors.slice(-300)}`);
  const { user, system } = JSON.parse(errors.slice(errors.lastIndexOf('CPU') + 3));
  return (user + system) / 1000;
}

const { values } = parseArgs({
  options: { runs: { type: 'string', default: '3' }, only: { type: 'string', default: '' } },
});
async function medianOf(job: Job): Promise<string> {
  const times: number[] = [];
  while (times.length < Number(values.runs)) times.push(await measure(job));
  return median(times).toFixed(0);
}

try {
  const start = await medianOf({ args: ['--help'], input: '', expect: 'validate' });
  console.log(
    `Node ${process.version}. CPU of the process in ms, median of ${values.runs}. Starting takes ${start}.\n`,
  );
  console.log('| Job | Usual size | Ten times |\n| --- | --- | --- |');
  for (const [name, make] of Object.entries(JOBS).filter(([name]) => new RegExp(values.only, 'i').test(name)))
    console.log(`| ${name} | ${await medianOf(make(1))} | ${await medianOf(make(10))} |`);
} finally {
  server.close().closeAllConnections();
}
