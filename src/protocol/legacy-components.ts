/** The components of v0.8, in the internal form. */
import { defined, isObject, mapValues, own, type JsonObject } from './json.js';
import { legacyPointer, typedKey } from './legacy-data.js';
import { BASIC_CATALOG_ID } from './versions.js';

const RENAMED: Record<string, string> = {
  usageHint: 'variant',
  altText: 'description',
  distribution: 'justify',
  alignment: 'align',
  tabItems: 'tabs',
  entryPointChild: 'trigger',
  contentChild: 'content',
  textFieldType: 'variant',
  minValue: 'min',
  maxValue: 'max',
  selections: 'value',
};

/** Whether a standard component's property has another name or form in the basic catalog. */
export const isRenamedProperty = (key: string): boolean =>
  Object.hasOwn(RENAMED, key) || ['primary', 'text', 'maxAllowedSelections'].includes(key);

/** The name that the basic catalog has for a standard type. */
export const basicTypeOf = (type: string): string => (type === 'MultipleChoice' ? 'ChoicePicker' : type);

/** v0.8 has no type for an action, so a property's name has to tell. */
export const holdsAction = (key: string): boolean => /action|^on/i.test(key);

/** A binding that also has a literal adds that to `seeds`, as a write to make first. */
function toValue(value: unknown, seeds: JsonObject[]): unknown {
  if (Array.isArray(value)) return value.map((item) => toValue(item, seeds));
  if (!isObject(value)) return value;
  const literal = typedKey(value, 'literal');
  if ('path' in value) {
    const path = legacyPointer(value.path);
    if (literal && typeof path === 'string' && path[0] === '/') seeds.push({ path, value: value[literal] });
    return { '@path': path };
  }
  if (literal) return value[literal];
  const { explicitList, template } = value;
  if (isObject(template)) return { componentId: template.componentId, path: legacyPointer(template.dataBinding) };
  return explicitList ?? mapValues(value, (item) => toValue(item, seeds));
}

function toAction({ context = [], ...event }: JsonObject): JsonObject {
  const entries = Array.isArray(context) && context.filter(isObject).map(({ key, value }) => [key, value]);
  return { event: { ...event, context: entries ? Object.fromEntries(entries) : context } };
}

/** A ChoicePicker has no cap above one, so that becomes a check. */
function limitOfChoices(value: unknown, max: unknown): JsonObject[] | undefined {
  if (typeof max !== 'number' || max <= 1 || !isObject(value)) return;
  return [{ condition: { '@call': 'length', catalogId: BASIC_CATALOG_ID, args: { value: { ...value }, max } } }];
}

/** The changes to a standard component that go beyond a property's name. */
function toBasic(flat: JsonObject): JsonObject {
  const { primary, text, variant, maxAllowedSelections, ...rest } = flat;
  switch (flat.component) {
    case 'Button':
      return { ...rest, text, variant: primary ? 'primary' : variant };
    case 'TextField':
      if (variant === 'date') return { ...rest, component: 'DateTimeInput', value: text ?? '' };
      return { ...rest, value: text, variant };
    case 'MultipleChoice': {
      const choice = maxAllowedSelections === 1 ? 'mutuallyExclusive' : 'multipleSelection';
      const checks = limitOfChoices(rest.value, maxAllowedSelections);
      return { ...rest, component: 'ChoicePicker', displayStyle: variant, variant: choice, '@checks': checks };
    }
    case 'Slider':
      return { ...flat, max: flat.max ?? 100 };
    default:
      return flat.fit === 'scale-down' ? { ...flat, fit: 'scaleDown' } : flat;
  }
}

/** `isBasic` says whether the surface's catalog has the basic catalog's type of some name. */
export function toComponent(entry: unknown, isBasic: (type: string) => boolean, seeds: JsonObject[]): unknown {
  if (!isObject(entry) || !isObject(entry.component)) return entry;
  const [type = ''] = Object.keys(entry.component);
  const basic = isBasic(basicTypeOf(type));
  const props = toValue(entry.component[type], seeds);
  const flat: JsonObject = { ...entry, component: type };
  for (const [key, value] of Object.entries(isObject(props) ? props : {})) {
    if (key === '__proto__') continue;
    const isAction = isObject(value) && 'name' in value && holdsAction(key);
    flat[(basic && own(RENAMED, key)) || key] = isAction ? toAction(value) : value;
  }
  return defined(basic ? toBasic(flat) : flat);
}
