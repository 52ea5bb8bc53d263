import type { Incoming } from './envelope.js';
import { copyWithin, defined, isObject, mapValues, own, type JsonObject } from './json.js';
import { KeyOrder, orderedObject } from './key-order.js';
import { limitError, type Limits } from './limits.js';
import { splitPointer } from './pointer.js';
import { invalid } from './problem.js';
import { BASIC_CATALOG_ID, basicFamily, type Dialect } from './versions.js';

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

/** `a.b[0]` is `a/b/0`. */
const pointer = (path: unknown) =>
  typeof path === 'string'
    ? path
        .replace(/^\.(\/|$)/, '')
        .replace(/[.[]/g, '/')
        .replaceAll(']', '')
    : path;

const typed = (object: JsonObject, prefix: string) => Object.keys(object).find((key) => key.startsWith(prefix));

function toValue(value: unknown, seeds: JsonObject[]): unknown {
  if (Array.isArray(value)) return value.map((item) => toValue(item, seeds));
  if (!isObject(value)) return value;
  const literal = typed(value, 'literal');
  if ('path' in value) {
    const path = pointer(value.path);
    if (literal && typeof path === 'string' && path[0] === '/') seeds.push({ path, value: value[literal] });
    return { '@path': path };
  }
  if (literal) return value[literal];
  const { explicitList, template } = value;
  if (isObject(template)) return { componentId: template.componentId, path: pointer(template.dataBinding) };
  return explicitList ?? mapValues(value, (item) => toValue(item, seeds));
}

function toAction({ context = [], ...event }: JsonObject): JsonObject {
  const entries = Array.isArray(context) && context.filter(isObject).map(({ key, value }) => [key, value]);
  return { event: { ...event, context: entries ? Object.fromEntries(entries) : context } };
}

function toComponent(entry: unknown, basic: boolean, seeds: JsonObject[]): unknown {
  if (!isObject(entry) || !isObject(entry.component)) return entry;
  const [type] = Object.keys(entry.component);
  const props = toValue(entry.component[type], seeds);
  const flat: JsonObject = { ...entry, component: type };
  for (const [key, value] of Object.entries(isObject(props) ? props : {})) {
    if (key === '__proto__') continue;
    flat[(basic && own(RENAMED, key)) || key] =
      isObject(value) && 'name' in value && /action|^on/i.test(key) ? toAction(value) : value;
  }
  if (!basic) return flat;
  const { primary, text, variant, maxAllowedSelections, ...rest } = flat;
  if (type === 'Button') return { ...rest, text, variant: primary ? 'primary' : variant };
  if (type === 'TextField') {
    return variant === 'date'
      ? { ...rest, component: 'DateTimeInput', value: text ?? '' }
      : { ...rest, value: text, variant };
  }
  if (type === 'MultipleChoice') {
    const choice = maxAllowedSelections === 1 ? 'mutuallyExclusive' : 'multipleSelection';
    return { ...rest, component: 'ChoicePicker', displayStyle: variant, variant: choice };
  }
  if (type === 'Slider') flat.max ??= 100;
  if (flat.fit === 'scale-down') flat.fit = 'scaleDown';
  return flat;
}

function toData(entries: unknown, limits: Limits): unknown {
  if (!Array.isArray(entries)) throw invalid('"contents" and "valueMap" must be lists.', '/contents');
  const pairs = entries.map((entry): [string, unknown] => {
    if (!isObject(entry) || typeof entry.key !== 'string') throw invalid('Each entry needs a "key".', '/contents');
    const key = typed(entry, 'value') ?? '';
    let value = key === 'valueMap' ? toData(entry[key], limits) : entry[key];
    if (typeof value === 'string' && /^\s*[[{]/.test(value)) {
      try {
        value = copyWithin(JSON.parse(value), limits);
      } catch {
        // It only looked like JSON.
      }
    }
    return [entry.key, value];
  });
  if (pairs.length === 1 && pairs[0][0] === '.') return pairs[0][1];
  return orderedObject(pairs);
}

/**
 * Turns v0.8 messages into the internal form. Updates wait for `beginRendering`, which names their catalog.
 * Later versions pass as they are.
 */
export class LegacyReader {
  #early = new Map<unknown, (() => Incoming[])[]>();
  #custom = new Set<unknown>();
  #keyOrders = new Map<unknown, KeyOrder>();

  constructor(readonly limits: Limits) {}

  /** The steps to take now, each of which may fail by itself. */
  read(type: string, body: JsonObject, dialect: Dialect, exists: boolean): (() => Incoming[])[] {
    if (dialect.family !== '0.8') return [() => [{ type: type as Incoming['type'], body, dialect }]];
    const { surfaceId } = body;
    const message = (type: Incoming['type'], fields: JsonObject): Incoming => ({
      type,
      dialect,
      body: defined({ surfaceId, ...fields }),
    });
    const write = (fields: JsonObject): Incoming => {
      if (typeof fields.path === 'string')
        this.#keyOrders.get(surfaceId)?.wrote(splitPointer(fields.path), fields.value);
      return message('updateDataModel', fields);
    };
    const waiting = this.#early.get(surfaceId) ?? [];
    if (type === 'deleteSurface' || type === 'beginRendering') {
      this.#early.delete(surfaceId);
      this.#custom.delete(surfaceId);
      const keyOrder = (exists && this.#keyOrders.get(surfaceId)) || new KeyOrder();
      this.#keyOrders.delete(surfaceId);
      if (type === 'deleteSurface') return [() => [message(type, {})]];
      const { root, styles: theme, catalogId = BASIC_CATALOG_ID } = body;
      if (typeof root !== 'string') throw invalid('beginRendering needs a "root".', '/root');
      if (!basicFamily(catalogId)) this.#custom.add(surfaceId);
      this.#keyOrders.set(surfaceId, keyOrder);
      const creation = { ...message('createSurface', { catalogId, theme }), root, dialect: { ...dialect, keyOrder } };
      return [() => [creation], ...waiting];
    }
    const convert = () => {
      if (type === 'dataModelUpdate') {
        const path = pointer(body.path ?? '');
        return [
          write({
            path: typeof path === 'string' ? `/${path}` : path,
            value: toData(body.contents, this.limits),
          }),
        ];
      }
      const seeds: JsonObject[] = [];
      const components = Array.isArray(body.components)
        ? body.components
            .map((entry) => toComponent(entry, !this.#custom.has(surfaceId), seeds))
            .map((flat) => (isObject(flat) ? defined(flat) : flat))
        : body.components;
      return [...seeds.map(write), message('updateComponents', { components })];
    };
    if (exists || typeof surfaceId !== 'string') return [convert];
    if (!waiting.length && this.#early.size >= this.limits.surfaces) throw limitError('surfaces', this.limits);
    if (waiting.length >= this.limits.components) throw limitError('components', this.limits);
    waiting.push(convert);
    this.#early.set(surfaceId, waiting);
    return [];
  }
}
