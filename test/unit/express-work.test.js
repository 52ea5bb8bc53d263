import assert from 'node:assert/strict';
import { Session } from 'node:inspector/promises';
import { test } from 'node:test';
import fc from 'fast-check';
import { block } from '../support/express.js';

// V8 counts each block of code that runs, in modules loaded after this. Unlike a clock, that is the same on every run.
const profiler = new Session();
profiler.connect();
await profiler.post('Profiler.enable');
await profiler.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
const { ExpressCompiler, ExpressError } = await import('../../src/agent/index.js');

async function work(text, chunkSize) {
  const chunks = text.match(new RegExp(`[^]{1,${chunkSize}}`, 'g'));
  const outputs = [];
  await profiler.post('Profiler.takePreciseCoverage');
  try {
    for await (const output of new ExpressCompiler({}).compile(chunks)) outputs.push(output);
  } catch (error) {
    if (!(error instanceof ExpressError)) throw error;
  }
  const { result } = await profiler.post('Profiler.takePreciseCoverage');
  const ranges = result
    .filter(({ url }) => url.includes('/src/'))
    .flatMap((script) => script.functions.flatMap((each) => each.ranges));
  return ranges.reduce((sum, { count }) => sum + count, 0);
}

const times = (n, line) => Array.from({ length: n }, (_, i) => line(i));
const SHAPES = {
  'root first': (n) =>
    block(`root = Column([${times(n, (i) => `t${i}`)}])`, ...times(n, (i) => `t${i} = Text("${i}")`)),
  data: (n) => block(...times(n, (i) => `$/k${i} = ${i}`), 'root = Divider()'),
  'root last': (n) => block(...times(n, (i) => `t${i} = Text("${i}")`), `root = Column([${times(n, (i) => `t${i}`)}])`),
  nested: (n) => block(`root = Column([${times(n, (i) => `Text("${i}")`)}])`),
  'data last': (n) =>
    block(`root = Column([${times(n, (i) => `Text($/k${i})`)}])`, ...times(n, (i) => `$/k${i} = "${i}"`)),
  'one list': (n) => block('root = List(_template($/a, Text($n)))', `$/a = [${times(n, (i) => `{n: "${i}"}`)}]`),
  'late names': (n) =>
    block('root = Divider()', `$/a = [${times(n, (i) => `v${i}`)}]`, ...times(n, (i) => `v${i} = ${i}`)),
  'open brackets': (n) => block(...times(n, (i) => `t${i} = Text("a"`)),
  'one string': (n) => block(`root = Text("${'ab\\n '.repeat(n * 10)}")`),
  space: (n) => `a${' '.repeat(n * 40)}b`,
};

for (const [name, make] of Object.entries(SHAPES)) {
  test(`the Express compiler's work grows in step with its input: ${name}`, () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 100, max: 150 }), fc.integer({ min: 8, max: 64 }), async (n, chunkSize) => {
        const ratio = (await work(make(n * 8), chunkSize)) / (await work(make(n), chunkSize));
        // 8 is linear, and 64 quadratic.
        assert.ok(ratio > 1 && ratio < 12, `it grew ${ratio} times`);
      }),
      { seed: 9, numRuns: 2, endOnFailure: true },
    ));
}
