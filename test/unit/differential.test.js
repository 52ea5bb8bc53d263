/** The official SDK as an oracle. Inputs on which we differ on purpose are in docs/protocol.md, and are left out here. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DataContext, MessageProcessor } from '@a2ui/web_core';
import { basicCatalog as basic09 } from '@a2ui/web_core/v0_9/basic_catalog';
import { basicCatalog } from '@a2ui/web_core/v1_0';
import fc from 'fast-check';
import { headless } from '../support/engine.js';
import { bind, button, call, column, create, create09, event, respell, text } from '../support/messages.js';
import { pointer, write } from '../support/streams.js';

const pick = fc.constantFrom;
const options = (numRuns) => ({ seed: Number(process.env.SEED ?? 20), numRuns: numRuns * (process.env.RUNS ?? 1) });
const json = (value) => JSON.parse(JSON.stringify(value));
const spell = (message, version) => (version === '1.0' ? message : respell(message, version));
const start = (version, components, model) =>
  version === '1.0' ? [create(components, model)] : create09(components, model);

function both(messages) {
  const ours = headless();
  const actions = [];
  const processor = new MessageProcessor([basicCatalog, basic09], (action) => void actions.push(action));
  /** Whether each accepted the message. */
  const push = (message) => {
    const before = ours.seen.error.length;
    ours.push(message);
    return [ours.seen.error.length === before, !processor.processMessagesWithErrors([json(message)]).length];
  };
  for (const message of messages) assert.deepEqual(push(message), [true, true], JSON.stringify(ours.seen.error));
  return { ours, actions, push, surface: processor.getSurface('s') };
}

/** Clicks the Button `go` of the first row on both sides, and compares what is sent. */
async function compareAction({ ours, surface, actions }) {
  ours.node('go').props.action();
  const resolved = await new DataContext(surface, '/rows/0', 0).resolveAction(
    surface.componentsModel.get('go').properties.action,
  );
  await surface.dispatchAction(resolved, 'go');
  const comparable = ({ timestamp, catalogId, ...action }) => json(action);
  assert.deepEqual(ours.sent('action').map(comparable), actions.map(comparable));
  assert.equal(actions.length, 1);
}

const row = (action) => [column('root', { componentId: 'go', path: '/rows' }), ...button('go', 'Go', action)];

for (const version of ['1.0', 'v0.9.1']) {
  test(`${version}: the same writes succeed and leave the same data`, () => {
    const property = fc.property(fc.array(write, { maxLength: 12, size: 'max' }), (writes) => {
      const { ours, surface, push } = both(start(version, [text('root', '')], {}));
      for (const message of writes) {
        const [accepted, theirs] = push(spell(message, version));
        assert.equal(accepted, theirs);
        assert.deepEqual(ours.data(), json(surface.dataModel.get('/')));
      }
    });
    fc.assert(property, options(300));
  });

  test(`${version}: actions carry the same context`, async () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 2 },
        fc.oneof(pointer.map(bind), pick('/a', 0, false)),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(pick('k', 'l'), tie('value'), { maxKeys: 2, noNullPrototype: true }),
      ),
    }));
    const writes = fc.array(
      write.filter(({ updateDataModel: { path } }) => path?.length > 1),
      { maxLength: 6 },
    );
    const property = fc.asyncProperty(writes, value, value, async (writes, one, two) => {
      const pair = both(
        start(version, row(event('go', { one: version === '1.0' ? one : [one], two: [two] })), {
          rows: [{ name: 'Row', tags: ['t'] }],
        }),
      );
      for (const message of writes) pair.push(spell(message, version));
      await compareAction(pair);
    });
    await fc.assert(property, options(150));
  });

  test(`${version}: functions give the same results`, async () => {
    const number = fc.oneof(
      fc.integer({ min: -2, max: 3 }),
      fc.integer({ min: -1e9, max: 1e9 }).map((n) => n / 1000),
    );
    const string = pick('', ' ', 'abc', 'a-1', 'x@y.org', 'x@y', '😀', '12');
    const optional = (fields, ...requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
    const date = fc
      .date({ min: new Date('1900-01-01'), max: new Date('2200-01-01'), noInvalidDate: true })
      .map((date) => date.toJSON());
    const numeric = fc.oneof(number, pick('7', ' -1.5e3 ', '', 'x', '1,000', null));
    const v = bind('v');
    const digits = { decimals: fc.nat(4), grouping: fc.boolean() };
    const cases = [
      ['required', fc.oneof(string, number, pick(null, false, [], [0], {})), {}],
      ['email', string, {}],
      ['length', string, optional({ min: fc.nat(3), max: fc.nat(3) }, 'min')],
      ['numeric', numeric, optional({ min: number, max: number }, 'max')],
      ['regex', string, optional({ pattern: pick('^[a-z]+$', '\\d', '^.$', '^(?=.*@)\\S{3,}$', 'b|^$') }, 'pattern')],
      ['not', fc.oneof(string, number, pick('TRUE', true, null, { valid: true }, [1])), {}],
      ['formatNumber', numeric, optional(digits)],
      ['formatCurrency', numeric, optional({ currency: pick('USD', 'eur', 'GBP'), ...digits }, 'currency')],
      [
        'pluralize',
        numeric,
        optional({ zero: pick('', 'z'), one: pick('o'), two: pick('t'), few: pick('f'), other: pick('x') }, 'other'),
      ],
      [
        'formatDate',
        fc.tuple(date, pick('Z', '-05:00', '+09:30')).map(([date, zone]) => date.slice(0, 19) + zone),
        optional(
          {
            format: fc
              .array(pick(...'yyyy yy MMMM MMM MM M dd d EEEE E HH H hh h mm ss a'.split(' ')))
              .map((fields) => fields.join(' ')),
          },
          'format',
        ),
      ],
      ['formatDate', date, { format: 'ISO' }],
      [
        'formatString',
        fc.oneof(string, number, pick(null, [1, { a: true }])),
        optional(
          {
            value: fc
              .array(
                pick(
                  'a ',
                  '$',
                  '\\${v}',
                  '${v}',
                  '${ /rows/0/v }',
                  '${/none}',
                  "${'q\\n'}",
                  '${-1.5}',
                  '${null}',
                  '${not(value:${v})}',
                ),
              )
              .map((parts) => parts.join('')),
          },
          'value',
        ),
      ],
    ].map(([name, value, args]) =>
      fc
        .tuple(value, args instanceof fc.Arbitrary ? args : fc.constant(args))
        .map(([value, args]) => [value, call(name, { value: v, ...args })]),
    );
    const logic = fc
      .tuple(string, pick('and', 'or'), fc.boolean())
      .map(([value, name, other]) => [value, call(name, { values: [call('email', { value: v }), other] })]);
    const property = fc.asyncProperty(fc.oneof(...cases, logic), ([v, result]) =>
      compareAction(both(start(version, row(event('go', { result })), { rows: [{ v }] }))),
    );
    await fc.assert(property, options(600));
  });
}
