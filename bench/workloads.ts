import { officialExamples } from '../test/support/official.js';
import type { Workload } from './measure.js';
import {
  card,
  column,
  data,
  form,
  growing,
  list,
  range,
  remove,
  rows,
  spread,
  streamed,
  surface,
  text,
} from './messages.js';

const examples = officialExamples('v0_9').filter(({ file }) => file !== 'native-grid.json');
const everyExample = {
  frames: examples.map(({ messages }) => messages),
  expect: ['Primary Checking', 'Submit Registration', 'New York', 'Marconi Union', 'Austin, TX', 'Workout Complete'],
};
const flightStatus = {
  load: true,
  tag: true,
  frames: [examples.find(({ file }) => file.includes('flight-status'))!.messages],
  expect: ['New York', 'Vienna'],
};
const lines = streamed(300);
const LINES = ['Line 0', 'Line 299'];

/** The jobs that every renderer does, most with a ratio to reach. */
export const RACES: (Workload & { target?: number })[] = [
  { name: 'Load and draw the flight-status card, through the tag', target: 1.5, ...flightStatus },
  { name: 'That card on a slow phone, by the clock', target: 1.25, phone: true, ...flightStatus },
  { name: 'The same on that phone, with two preload links', phone: true, preload: true, ...flightStatus },
  { name: 'Load and draw that card, with the classic script', ...flightStatus, tag: false },
  { name: `The ${examples.length} official examples, each in view`, target: 1.5, follow: true, ...everyExample },
  {
    name: 'The official examples again, each replacing the last',
    frames: examples.map(({ messages }, i) => [
      ...(i ? [remove(examples[i - 1].messages[0].createSurface.surfaceId)] : []),
      ...messages,
    ]),
    expect: ['Workout Complete'],
  },
  {
    name: 'A form of 100 checked fields',
    target: 2,
    frames: [form(100)],
    expect: ['Field 0', 'Value 0', 'Field 99', 'Value 99'],
  },
  {
    name: 'First draw of 1,000 rows',
    target: 8,
    frames: [list(1000)],
    expect: ['Item 0', '9 in stock', 'Pick'],
    expectAtEnd: ['Item 999'],
  },
  { name: 'First draw of 200 rows, which are not windowed', frames: [list(200)], expect: ['Item 0', 'Item 199'] },
  {
    name: '1,000 cell updates over 20 frames',
    target: 12,
    setup: list(1000),
    frames: spread(
      range(1000, (i) => data(`/rows/${(i * 37) % 1000}/price`, `Now ${(i * 37) % 1000}!`)),
      20,
    ),
    expect: ['Now 0!', 'Now 9!'],
    expectAtEnd: ['Now 999!'],
  },
  {
    name: 'Replace the 1,000 rows five times',
    target: 3,
    setup: list(1000),
    frames: range(5, (i) => [data('/rows', rows(1000).with(i, { id: `r${i}`, name: `Changed ${i}`, price: 'None' }))]),
    expect: ['Changed 4', 'Item 3'],
    expectAtEnd: ['Item 999'],
  },
  {
    name: 'Reverse 150 rows five times',
    target: 1.5,
    setup: list(150),
    frames: range(5, (i) => [data('/rows', i % 2 ? rows(150) : rows(150).reverse())]),
    expect: ['149 in stockPickItem 148', '1 in stockPickItem 0'],
  },
  {
    name: '300 components streamed, one message to a task',
    target: 4,
    frames: [[lines.start], lines.rest],
    singly: true,
    expect: LINES,
  },
  { name: 'The same 300 messages in one call', frames: [lines.start, lines.rest], expect: LINES },
  {
    name: '300 components, each resending its parent, over 20 frames',
    frames: [surface([column('root', [])]), ...spread(growing(300), 20)],
    expect: LINES,
  },
];

const legacy = (count: number) => [
  {
    surfaceUpdate: {
      surfaceId: 's',
      components: [
        { id: 'root', component: { Column: { children: { explicitList: range(count, (i) => `t${i}`) } } } },
        ...range(count, (i) => ({ id: `t${i}`, component: { Text: { text: { path: `/k${i}` } } } })),
      ],
    },
  },
  { dataModelUpdate: { surfaceId: 's', contents: range(count, (i) => ({ key: `k${i}`, valueString: `Old ${i}` })) } },
  { beginRendering: { surfaceId: 's', root: 'root' } },
];

const stream = (over: 'sse' | 'ws') => (n: number) => {
  const { start, rest } = streamed(300 * n);
  return { stream: { over, messages: [...start, ...rest] }, expect: [`Line ${300 * n - 1}`] };
};

/** A text that grows token by token. */
const prose = (n: number) => {
  const tokens = range(300 * n, (i) => (i % 30 === 0 ? `\n\n## Part ${i}\n\n` : i % 7 ? `word${i} ` : `**bold${i}** `));
  const updates = tokens.map((_, i) => data('/text', tokens.slice(0, i + 1).join('')));
  return {
    setup: surface([text('root', { path: '/text' })]),
    frames: spread(updates, 60 * n),
    singly: true,
    expect: [`word${300 * n - 1}`],
  };
};

/** Other shapes of work, for our script alone. Each runs at its usual size (`n` is 1) and at ten times that. */
export const SHAPES: Record<string, (n: number) => Omit<Workload, 'name'>> = {
  '20 keystrokes in a form of 100 fields': (n) => ({
    setup: form(100 * n),
    async act(page) {
      await page.mouse.click(600, 165);
      await page.keyboard.type('abcdefghijklmnopqrst', { delay: 20 });
    },
    expect: ['abcdefghijklmnopqrst'],
  }),
  'Markdown growing by 300 tokens, 5 a frame': prose,
  'Replace the whole model of 200 texts, 10 times': (n) => {
    const model = (round: number) =>
      Object.fromEntries(range(200 * n, (i) => [`k${i}`, `Round ${i % 10 ? 0 : round} of ${i}`]));
    const components = [
      column(
        'root',
        range(200 * n, (i) => `t${i}`),
      ),
      ...range(200 * n, (i) => text(`t${i}`, { path: `/k${i}` })),
    ];
    return {
      setup: surface(components, model(0)),
      frames: range(10, (i) => [data('/', model(i + 1))]),
      expect: ['Round 10 of 10'],
    };
  },
  'v0.8 input of 200 components': (n) => ({ frames: [legacy(200 * n)], expect: [`Old ${200 * n - 1}`] }),
  '50 surfaces on a page': (n) => ({
    frames: [range(50 * n, (i) => card(`s${i}`)).flat()],
    expect: [`Packed for s${50 * n - 1}`],
  }),
  'A 0.5 MB message, as text': (n) => ({
    setup: list(1),
    frames: [JSON.stringify(data('/rows', rows(9000 * n))) as never],
    expect: ['Item 9'],
    expectAtEnd: [`Item ${9000 * n - 1}`],
  }),
  'First draw of 10,000 rows': (n) => ({
    frames: [list(10_000 * n)],
    expect: ['Item 9'],
    expectAtEnd: [`Item ${10_000 * n - 1}`],
  }),
  '300 components through push': (n) => {
    const { stream: sent, expect } = stream('sse')(n);
    return { frames: [sent.messages], singly: true, expect };
  },
  '300 components through SSE': stream('sse'),
  '300 components through WebSocket': stream('ws'),
};
