import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { DEFAULT_LIMITS, DocumentReader } from '../../src/core.js';
import { headless, settle } from '../support/engine.js';
import { bind, column, create, data, text } from '../support/messages.js';
import { officialExamples } from '../support/official.js';
import { assertOutgoing } from '../support/schemas.js';
import { finalState, stream } from '../support/streams.js';

const options = (numRuns) => ({ seed: Number(process.env.SEED ?? 20), numRuns: numRuns * (process.env.RUNS ?? 1) });
const picture = (ui, id) =>
  JSON.stringify(ui.nodes(id).map(({ id, depth, props }) => [id, depth, Object.entries(props).sort()]));

test('a stream cut at any byte gives the same result', () => {
  const property = fc.property(
    stream,
    fc.constantFrom(0, 2),
    fc.constantFrom('\n', '\r\n'),
    (messages, indent, newline) => {
      const lines = messages.slice(0, 4).map((message) => JSON.stringify(message, null, indent));
      const bytes = Buffer.from(`\uFEFF${lines.join('\n')}`.replaceAll('\n', newline));
      const read = (...chunks) => {
        const values = [];
        const reader = new DocumentReader(DEFAULT_LIMITS, { value: (value) => values.push(value), error: assert.fail });
        const decoder = new TextDecoder();
        for (const chunk of chunks) reader.write(decoder.decode(chunk, { stream: true }));
        reader.end();
        return JSON.stringify(values);
      };
      const whole = JSON.stringify(messages.slice(0, 4));
      for (let at = 0; at < bytes.length; at++) assert.equal(read(bytes.subarray(0, at), bytes.subarray(at)), whole);
      assert.equal(read(...Array.from(bytes, (byte) => Uint8Array.of(byte))), whole);
    },
  );
  fc.assert(property, options(5));
});

test('updates one by one, in a batch, and a fresh render of the final state agree', () => {
  const property = fc.property(stream, (messages) => {
    const [stepwise, batched, fresh] = [headless(), headless(), headless()];
    stepwise.push(...messages);
    batched.push(messages[0], messages.slice(1));
    // Not through JSON, which would turn the holes of a list into nulls.
    fresh.push(finalState(messages, stepwise.session.engine.surfaces.get('s').model.get([])));
    assert.equal(picture(stepwise), picture(fresh));
    assert.equal(picture(batched), picture(fresh));
    assert.equal(stepwise.session.engine.alive, fresh.session.engine.alive);
  });
  fc.assert(property, options(400));
});

const places = (value) =>
  typeof value === 'object' && value ? Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])]) : [];
const ODD = [
  undefined,
  null,
  -1,
  1e308,
  '',
  'root',
  '/',
  '__proto__',
  '${',
  true,
  [],
  [[]],
  [null],
  {},
  { toString: 1 },
  { '@path': 1 },
  { '@path': '/' },
  { path: '/' },
  { '@call': 'regex' },
  { call: 'not', args: [] },
  { componentId: 'root', path: '/' },
  { event: {} },
];
const KEYS = [
  '__proto__',
  'constructor',
  'version',
  '@path',
  'call',
  'checks',
  '@checks',
  '@accessibility',
  'catalogId',
  'child',
  'length',
];
const LEGACY = [
  {
    surfaceUpdate: {
      surfaceId: 'old',
      components: [
        { id: 'r', component: { List: { children: { template: { componentId: 'b', dataBinding: '/m' } } } } },
        {
          id: 'b',
          component: { Button: { child: 't', action: { name: 'a', context: [{ key: 'k', value: { path: 'k' } }] } } },
        },
        { id: 't', component: { Text: { text: { path: '/k', literalString: 'x' } } } },
      ],
    },
  },
  {
    dataModelUpdate: {
      surfaceId: 'old',
      path: 'm',
      contents: [{ key: '1', valueMap: [{ key: 'k', valueString: '[1]' }] }],
    },
  },
  { beginRendering: { surfaceId: 'old', root: 'r', styles: { primaryColor: '#112233' } } },
];

test('no mutated message throws, leaks a JavaScript error or touches another surface', async () => {
  const samples = fc.oneof(
    fc.constantFrom(...['v0_9', 'v1_0'].flatMap(officialExamples).map(({ messages }) => messages)),
    fc.constant(LEGACY),
    stream,
  );
  const mutation = fc.tuple(fc.nat(), fc.constantFrom(...ODD), fc.option(fc.constantFrom(...KEYS), { freq: 2 }));
  const property = fc.asyncProperty(
    samples,
    fc.array(mutation, { minLength: 1, maxLength: 5 }),
    async (sample, mutations) => {
      const messages = JSON.parse(JSON.stringify(sample));
      for (const [index, value, name] of mutations) {
        const all = places(messages);
        const [owner, key] = all[index % all.length];
        Object.defineProperty(owner, Array.isArray(owner) ? key : (name ?? key), {
          value: structuredClone(value),
          enumerable: true,
          writable: true,
          configurable: true,
        });
      }
      const ui = headless({ limits: { callTimeout: 1 } });
      ui.push(
        create([column('root', ['a']), text('a', bind('/v'))], { v: 'Safe' }, { surfaceId: 'bystander' }),
        ...messages,
      );
      for (const id of ui.session.engine.surfaces.keys()) for (const { props } of ui.nodes(id)) props.action?.();
      ui.push(data('/w', 1, 'bystander'));
      await settle();
      assert.deepEqual([ui.texts('bystander'), ui.data('bystander')], [['Safe'], { v: 'Safe', w: 1 }]);
      assert.deepEqual(Object.keys(Object.prototype), []);
      for (const { message } of ui.seen.error)
        assert.doesNotMatch(message, /Cannot (read|convert|use|set|destr)|is not (iterable|a function$)/);
      for (const { metadata, ...message } of ui.seen.send) assertOutgoing(JSON.parse(JSON.stringify(message)));
    },
  );
  await fc.assert(property, options(600));
});
