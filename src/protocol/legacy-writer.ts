/** Writes components and data in the spelling of v0.8, in which data is a list of typed entries. */
import { isObject, mapEntries, type JsonObject } from './json.js';

export const writeContents = (data: unknown): JsonObject[] =>
  Object.entries(isObject(data) ? data : { '.': data }).flatMap(([key, value]): JsonObject[] => {
    if (value == null) return [];
    if (isObject(value)) return [{ key, valueMap: writeContents(value) }];
    if (typeof value === 'number') return [{ key, valueNumber: value }];
    if (typeof value === 'boolean') return [{ key, valueBoolean: value }];
    return [{ key, valueString: typeof value === 'string' ? value : JSON.stringify(value) }];
  });

function writeValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(writeValue);
  if (!isObject(value)) return value;
  if ('componentId' in value) return { template: { componentId: value.componentId, dataBinding: value.path } };
  if (!isObject(value.event)) return mapEntries(value, (key, item) => [key, writeValue(item)]);
  const context = Object.entries(value.event.context ?? {}).map(([key, item]) => ({ key, value: writeValue(item) }));
  return { ...value.event, context };
}

/** Properties keep their newer names and bare literals, which the renderer reads in a v0.8 message too. */
export function writeComponent({ id, component, ...props }: JsonObject): JsonObject {
  const { value, ...rest } = props;
  return {
    id,
    component: { [`${component}`]: writeValue(component === 'TextField' ? { ...rest, text: value } : props) },
  };
}
