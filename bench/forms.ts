/** `npm run bench:forms -- [--runs 5] [--only PATTERN]`: forms, logic, choices, charts and files, at two sizes. */
import { column, range, text } from './messages.js';
import { EXTENDED, runScenes, type Scene } from './steps.js';

const bind = (path: string) => ({ '@path': path });
const call = (name: string, args: object) => ({ '@call': name, catalogId: EXTENDED, args });
const extended = (id: string, component: string, props: object) => ({
  id,
  component,
  '@catalogId': EXTENDED,
  ...props,
});
const field = (id: string, path: string) => ({
  id,
  component: 'TextField',
  label: id,
  value: bind(path),
  '@checks': [{ condition: { '@call': 'required', args: { value: bind(path) } } }],
});
const button = (id: string, action: object, variant = 'default') => [
  { id, component: 'Button', variant, child: `${id}_label`, action },
  text(`${id}_label`, id),
];
const setButton = (id: string, path: string, value: unknown, variant?: string) =>
  button(id, { functionCall: call('set', { path, value }) }, variant);
const named = (id: string) => `a2s-button:has-text("${id}") button`;
const place = (n: number) => `${['Upper', 'Löw', 'San', 'Kita'][n % 4]} ${(n * 104729).toString(36)}`;

const wizard: Scene = {
  name: 'Three Steps in a Form, by fields in a step, each in a Show',
  sizes: [20, 200],
  components: (size) => [
    extended('root', 'Form', { child: 'body' }),
    column('body', ['hide', 'Next', 'steps']),
    { id: 'hide', component: 'CheckBox', label: 'Hide', value: bind('/hide') },
    ...setButton('Next', '/step', call('add', { a: bind('/step'), b: 1 }), 'primary'),
    extended('steps', 'Steps', {
      current: bind('/step'),
      steps: range(3, (s) => ({ label: `Step ${s}`, child: `s${s}` })),
    }),
    ...range(3, (s) => [
      column(
        `s${s}`,
        range(size, (i) => `if${s}_${i}`),
      ),
      ...range(size, (i) => [
        extended(`if${s}_${i}`, 'Show', { when: call('equals', { a: bind('/hide'), b: false }), child: `f${s}_${i}` }),
        field(`f${s}_${i}`, `/fields/${s * size + i}`),
      ]).flat(),
    ]).flat(),
  ],
  async play({ timePress, timeWrite }, size) {
    await timeWrite('Fill in every field', '/', { step: 1, hide: false, fields: range(3 * size, place) });
    await timePress('Hide them', '[type=checkbox]', 'Space', false);
    await timePress('Show them', '[type=checkbox]', 'Space', false);
    await timePress('Check them, and go to the next step', named('Next'), 'Enter');
  },
};

const bill = (name: string, sizes: number[]): Scene => ({
  name,
  sizes,
  components: () => [
    extended('root', 'Form', { child: 'body' }),
    column('body', ['total', 'Add', 'Send', 'sent', 'list']),
    extended('total', 'Stat', {
      label: 'Total',
      value: call('sum', { list: bind('/items'), key: 'price', times: 'count' }),
    }),
    ...button('Add', {
      functionCall: call('append', { path: '/items', value: { name: 'New', price: '1', count: 1 } }),
    }),
    ...setButton('Send', '/sent', 'Sent', 'primary'),
    text('sent', bind('/sent')),
    { id: 'list', component: 'List', children: { componentId: 'row', path: '/items' } },
    { id: 'row', component: 'Row', children: ['price', 'name', 'Remove'] },
    field('price', 'price'),
    field('name', 'name'),
    ...button('Remove', { functionCall: call('remove', { path: '.' }) }),
  ],
  async play({ timePress, timeWrite }, size) {
    const items = range(size, (n) => ({ name: place(n), price: ((n * 7919) % 99991) / 100, count: 1 + (n % 7) }));
    await timeWrite('Take the message and draw', '/items', items);
    for (const key of '123') await timePress('A keystroke that changes the sum', 'input', key);
    await timePress('Add an item', named('Add'), 'Enter');
    await timePress('Remove an item', named('Remove'), 'Enter');
    await timePress('A keystroke after that', 'input', '4');
    await timePress('Check two fields in every row', named('Send'), 'Enter');
  },
});

const choices: Scene = {
  name: 'Bound options, by their number',
  sizes: [250, 2500],
  components: () => [
    column('root', ['one', 'count', 'many']),
    extended('one', 'Select', { label: 'One', value: bind('/one'), options: bind('/few') }),
    extended('count', 'Stat', { label: bind('/one'), value: call('count', { list: bind('/many') }) }),
    extended('many', 'MultiSelect', { label: 'Many', value: bind('/many'), options: bind('/all'), filterable: true }),
  ],
  async play({ timePress, timeWrite }, size) {
    const options = range(size, (value) => ({ value, label: place(value) }));
    await timeWrite('Draw a Select', '/few', options);
    await timePress('Pick in it', 'select', 'ArrowDown');
    await timeWrite('Draw a MultiSelect', '/all', options);
    await timePress('Tick in it', '[type=checkbox]', 'Space');
    for (const key of ['a', 'n', 'Backspace', 'Backspace'])
      await timePress('The slowest keystroke in its filter', '[type=search]', key);
  },
};

const charts: Scene = {
  name: 'Charts of three series, by points',
  sizes: [365, 3650],
  components: () => [
    column('root', ['line', 'area', 'bar', 'pie']),
    ...['line', 'area', 'bar', 'pie'].map((variant) => {
      const series = ['a', 'b', 'c'].map((key) => ({ key, label: key }));
      const labelKey = variant === 'line' || variant === 'area' ? 'day' : 'name';
      return extended(variant, 'Chart', {
        variant,
        series,
        labelKey,
        stacked: variant === 'area',
        data: bind(`/${variant}`),
      });
    }),
  ],
  async play({ timeWrite }, size) {
    const day = (n: number) => new Date(1.4e12 + n * 864e5).toJSON().slice(0, 10);
    const points = range(size, (n) => ({
      day: day(n),
      name: place(n),
      a: (n * 7919) % 1009,
      b: n % 97,
      c: `${n % 13}.5`,
    }));
    await timeWrite('Draw lines over time', '/line', points);
    await timeWrite('Change one point', '/line/5/a', 2000, false);
    await timeWrite('Draw stacked areas', '/area', points);
    await timeWrite('Draw named bars', '/bar', points);
    await timeWrite('Draw a pie', '/pie', points);
  },
};

const files: Scene = {
  name: 'FileUpload, by inline files of 400 KB',
  sizes: [2, 20],
  components: () => [
    column('root', ['note', 'files']),
    field('note', '/note'),
    {
      id: 'files',
      component: 'FileUpload',
      '@catalogId': 'https://a2ui.org/specification/v1_0/catalogs/file_upload/catalog.json',
      multiple: true,
      value: bind('/files'),
    },
  ],
  async play({ page, time, timePress }, size) {
    await page.evaluate(`window.picked = new DataTransfer();
      for (let n = 0; n < ${size}; n++) picked.items.add(new File([new Uint8Array(400_000).fill(n)], n + '.pdf'));`);
    const input = await page.locator('[type=file]').elementHandle();
    await page.evaluate((input) => void Object.assign(window, { input }), input);
    const pick = `input.files = picked.files; input.dispatchEvent(new Event('change'))`;
    await time('Pick them', () => page.evaluate(`frame().then(() => { ${pick} })`));
    await timePress('A keystroke beside them', '[type=text]', 'a');
    await timePress('Remove one', '[part~=file-remove]', 'Enter');
  },
};

await runScenes([
  wizard,
  bill('A bill with a sum, by items', [15, 150]),
  bill('A long bill, by items', [9900, 99_000]),
  choices,
  charts,
  files,
]);
