import { isObject, own, type JsonObject } from './json.js';
import type { Repair } from './problem.js';
import { BASIC_CATALOG_ID, type Dialect, type Family } from './versions.js';

/** Marks a binding that reads the component's own literal property. JSON can't spell it. */
export const OWN_PROPERTY = Symbol();

/** The basic properties that only 1.0 has (true), or only the versions before it (false). */
const SINCE_1_0: Record<string, boolean> = {
  posterUrl: true,
  placeholder: true,
  steps: true,
  listStyle: false,
  validationRegexp: false,
};

/** Whether a version's basic catalog has this property, and this value for it. Ours is the union of them all. */
export function inBasicCatalog(family: Family, property: string, value?: unknown): boolean {
  const since =
    property === 'variant' && typeof value === 'string' && /^h\d$/.test(value) ? false : own(SINCE_1_0, property);
  return since === undefined || since === (family === '1.0');
}

/** Repairs a basic component in place. Returns a further component if the repair needs one. */
export function repairBasic(
  component: JsonObject,
  path: string,
  { family, rich, bare }: Dialect,
  repair: Repair,
): JsonObject | undefined {
  for (const key in component) {
    if (!inBasicCatalog(family, key, component[key]))
      repair(`This "${key}" is not in version ${family}.`, `${path}/${key}`, !bare);
  }
  if (component.component === 'TextField') {
    const { value, validationRegexp: pattern } = component;
    if (rich && value === undefined) repair('TextField needs a "value".', `${path}/value`, !bare);
    // Dropping this variant would put the secret on screen.
    if (component.variant === 'password') {
      repair('"password" was read as "obscured".', `${path}/variant`);
      component.variant = 'obscured';
    }
    const key = 'checks' in component ? 'checks' : '@checks';
    if (typeof pattern === 'string' && Array.isArray((component[key] ??= []))) {
      const call = (name: string, args: JsonObject) => ({ '@call': name, catalogId: BASIC_CATALOG_ID, args });
      const text = () => (isObject(value) ? structuredClone(value) : { '@path': '', [OWN_PROPERTY]: 'value' });
      const empty = call('not', { value: call('required', { value: text() }) });
      (component[key] as unknown[]).push({
        condition: call('or', { values: [empty, call('regex', { value: text(), pattern })] }),
      });
    }
  }
  const label =
    component.component === 'Button' && !('child' in component) && ['text', 'label'].find((key) => key in component);
  if (!label) return;
  repair(`"${label}" was read as a Text child.`, `${path}/${label}`);
  const text = component[label];
  delete component[label];
  return { id: (component.child = `${component.id}:label`), component: 'Text', '@catalogId': BASIC_CATALOG_ID, text };
}
