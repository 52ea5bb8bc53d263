/** Finds controls as a person would, and works them. Each function takes the controls by surface, oldest first. */
import type { Control, Pressable } from '../../cli/terminal/painter.js';
import type { Offered } from '../../cli/terminal/screen.js';
import { quote } from '../../core.js';

export interface FindOptions {
  /** Which of several with that name to take, from 0. */
  nth?: number;
}

export type Value = string | number | boolean | string[];

type Name = string | RegExp;

/** Something with a name: a control, or a picker with its options. */
interface Named<T> {
  name: string;
  item: T;
}

const normal = (text: string) => text.replace(/\s+/g, ' ').trim().toLowerCase();

const isNamed = (name: string, wanted: Name) =>
  typeof wanted === 'string' ? normal(name) === normal(wanted) : name.search(wanted) >= 0;

/** The one match in the latest surface that has any. */
function findOne<T>(surfaces: Named<T>[][], wanted: Name, { nth }: FindOptions = {}): T {
  const matching = surfaces.map((named) => named.filter(({ name }) => isNamed(name, wanted)));
  const matches = matching.findLast((found) => found.length) ?? [];
  const quoted = quote(String(wanted));
  if (!matches.length) {
    const names = new Set(surfaces.flat().map(({ name }) => quote(name)));
    throw new Error(`There is no ${quoted}. There is: ${[...names].join(', ') || 'nothing'}.`);
  }
  if (nth === undefined && matches.length > 1)
    throw new Error(`There are ${matches.length} of ${quoted}. Pass { nth: 0 } for the first.`);
  const match = matches.at(nth ?? 0);
  if (!match) throw new Error(`There are only ${matches.length} of ${quoted}.`);
  return match.item;
}

const pressables = (controls: Control[]): Named<Pressable>[] =>
  controls.flatMap((control) => ('press' in control ? { name: control.name, item: control } : []));

/** Each field and box alone, and the options of each picker together. */
function inputs(offered: Offered[]): Named<Control[]>[] {
  const found = new Map<object, Named<Control[]>>();
  for (const { node, control } of offered) {
    if ('set' in control) found.set(control, { name: control.label, item: [control] });
    else if (control.group !== undefined) {
      const picker = found.get(node) ?? { name: control.group, item: [] };
      picker.item.push(control);
      found.set(node, picker);
    } else if (control.chosen !== undefined) found.set(control, { name: control.name, item: [control] });
  }
  return [...found.values()];
}

export function click(surfaces: Offered[][], name: Name, options: FindOptions): unknown {
  const named = surfaces.map((offered) => pressables(offered.map(({ control }) => control)));
  return findOne(named, name, options).press();
}

/** Presses options until just these are chosen. They are looked up for each press, as the one before changes them. */
async function pick(wanted: string[], options: () => Named<Pressable>[]): Promise<void> {
  for (const name of wanted) {
    const option = findOne([options()], name);
    if (!option.chosen) await option.press();
  }
  const unwanted = options().filter(({ name, item }) => item.chosen && !wanted.some((each) => isNamed(name, each)));
  for (const { name } of unwanted) await findOne([options()], name).press();
}

export function fill(surfaces: () => Offered[][], label: Name, value: Value, options: FindOptions): unknown {
  const find = () => findOne(surfaces().map(inputs), label, options);
  const [control] = find();
  if ('set' in control) return control.set(String(value));
  if (control.group !== undefined) return pick([value].flat().map(String), () => pressables(find()));
  if (typeof value !== 'boolean') throw new Error(`${quote(control.name)} takes true or false.`);
  return control.chosen === value ? undefined : control.press();
}
