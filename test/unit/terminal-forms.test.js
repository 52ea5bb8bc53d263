import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { DRAWN_CATALOGS, terminalRegistry } from '../../src/cli/terminal/catalogs.js';
import { Screen } from '../../src/cli/terminal/screen.js';
import { Session } from '../../src/core.js';
import { ROOT } from '../support/catalogs.js';

const EXAMPLES = JSON.parse(readFileSync(`${ROOT}catalogs/extended/examples.json`, 'utf8'));

/** One of the gallery's examples in the terminal. `use` finds a control by the words after its number. */
function example(name) {
  const actions = [];
  const emit = (type, detail) => (type === 'action' && actions.push(detail.context), true);
  const session = new Session(terminalRegistry(DRAWN_CATALOGS), { emit, locale: () => 'en' });
  const screen = new Screen(session.engine, { locale: 'en', schedule() {}, navigate() {} });
  session.push(EXAMPLES.find((each) => each.name === name).messages);
  const text = () => screen.redraw(70, true).join('\n');
  const use = (words) => screen.control(Number(new RegExp(`\\[(\\d+)] (\\[.] )?${words}`).exec(text())[1]));
  return { actions, text, use };
}

test('a Form holds its primary button back, and checks only the step and the fields that show', () => {
  const { actions, text, use } = example('Three-step form');
  assert.match(text(), /● You +○ Delivery +○ Check/);
  assert.throws(() => use('Next').press(), /Name: Enter your name/);
  assert.match(text(), /! Enter your email address/);
  use('Name').set('Ada');
  assert.throws(() => use('Email').set('a@b..com'), /valid email/);
  use('Email').set('ada@example.com ');
  use('Next').press();
  assert.match(text(), /✓ You +● Delivery[^]*We will email it/);
  use('Next').press();
  use('Book').press();
  assert.deepEqual(actions, [{ order: { name: 'Ada', email: 'ada@example.com', byPost: false, postcode: '' } }]);
});

test('figures, choices and a timeline draw, in the combined catalog too', () => {
  const bill = example('Bill splitter');
  bill.use('Price').set('1,80');
  assert.match(bill.text(), /Total: €11.00 +Each: €3.67/);
  const recipe = example('Recipe that scales');
  assert.match(recipe.text(), /\[x] Walnuts[^]*Contains nuts/);
  recipe.use('Walnuts').press();
  assert.doesNotMatch(recipe.text(), /Contains nuts/);
  assert.match(example('Timeline').text(), /✓ Packed: Monday, 16:40 .*\n.*● On its way/);
});

test('a table is ticked, sorted, filtered and paged', () => {
  const { actions, text, use } = example('Table to work in');
  assert.match(text(), /\[x] +Linden Books +\(!! Late\) +€1,280.00[^]*1 selected +1–4 of 9/);
  use('Total').press();
  use('Next page').press();
  assert.match(text(), /Total ↑[^]*Blue Fern[^]*5–8 of 9/);
  use('Filter rows').set('cafe');
  use('\\[ ] +(\\[\\d+] )?Customer').press();
  use('Send a reminder').press();
  assert.deepEqual(actions, [{ invoices: [2, 8, 1] }]);
});

test('FileUpload takes the path of a file', () => {
  const { actions, use } = example('File upload');
  assert.throws(() => use('Add your receipts').set(`${ROOT}missing.jpg`), /path of a file/);
  assert.throws(() => use('Add your receipts').set(`${ROOT}LICENSE`), /Use images or PDF/);
  use('Add your receipts').set(`${ROOT}demo/site/media/breathe.jpg`);
  use('Claim expenses').press();
  const [{ fileName, inlineData }] = actions[0].receipts;
  const content = readFileSync(`${ROOT}demo/site/media/breathe.jpg`, 'base64');
  assert.deepEqual([fileName, inlineData], ['breathe.jpg', `data:image/jpeg;base64,${content}`]);
});
