import { load } from './load.js';

const BASIC = {
  cabin: 'Cabin',
  packing: 'Checklist',
  flight: 'Boarding pass',
  'sign-up': 'Form with checks',
  breathe: 'Video',
  table: 'Table booking',
  weather: 'Weather',
  order: 'Order',
  trips: 'Sideways list',
  delivery: 'Delivery, with a dialog',
  sound: 'Audio',
  recipe: 'Recipe, with tabs',
  answer: 'Markdown',
};

export const loadMessages = async (id) => (await load(`/examples/${id}.json`)).json();

const basic = () =>
  Promise.all(Object.entries(BASIC).map(async ([id, name]) => ({ id, name, messages: await loadMessages(id) })));

async function addOn(catalog) {
  const list = await (await load(`/catalogs/${catalog}/examples.json`)).json();
  return list.map((example) => ({ ...example, id: `${catalog}-${example.name.toLowerCase().replace(/\W+/g, '-')}` }));
}

/** Lists of `{id, name, messages}`, by catalog. */
export async function loadExamples() {
  const lists = await Promise.all([basic(), addOn('extended'), addOn('hours')]);
  return { basic: lists[0], extended: lists[1], hours: lists[2] };
}
