import { isObject, type JsonObject } from '../protocol/json.js';
import { CatalogSchema, type Members } from './schema.js';

const PRIMITIVES: Record<string, string> = {
  string: 'string',
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
  null: 'null',
};

/**
 * TypeScript for the resolved properties of each component (`TextProps`) and arguments of each function
 * (`FormatDateArgs`). `library` is the module that exports `ActionHandler` and `FailedCheck`.
 */
export function catalogTypeSource(json: JsonObject, library = 'a2ui-surface/catalog'): string {
  const catalog = new CatalogSchema(json);

  function typeOf(schema: unknown, open: unknown[]): string {
    if (open.includes(schema)) return 'unknown';
    const inside = [...open, schema];
    const members = catalog.members(schema, '');
    for (const part of members.parts) {
      const common = catalog.common(part);
      const union = part.oneOf ?? part.anyOf;
      if (common && common.type !== 'unknown') return common.type;
      if ('const' in part || part.enum)
        return ((part.enum ?? [part.const]) as unknown[]).map((value) => JSON.stringify(value)).join(' | ');
      if (Array.isArray(union) && !Object.keys(members.properties).length)
        return union.map((branch) => typeOf(branch, inside)).join(' | ');
    }
    if (Object.keys(members.properties).length) return objectType(members, inside);
    const { type, items, additionalProperties } = Object.assign({}, ...members.parts) as JsonObject;
    const typeOfMember = (member: unknown) => (isObject(member) ? typeOf(member, inside) : 'unknown');
    const named = (name: unknown) => {
      if (name === 'array') return `(${typeOfMember(items)})[]`;
      if (name === 'object') return `Record<string, ${typeOfMember(additionalProperties)}>`;
      return PRIMITIVES[String(name)] ?? 'unknown';
    };
    return [type].flat().map(named).join(' | ');
  }

  function objectType({ properties, required }: Members, open: unknown[]): string {
    const indent = '  '.repeat(open.length);
    const lines = Object.entries(properties).map(([name, schema]) => {
      const always = required.includes(name) || (!open.length && 'default' in schema);
      const comment = schema.description
        ? `${indent}  /** ${String(schema.description).replaceAll('*/', '* /')} */\n`
        : '';
      return `${comment}${indent}  ${JSON.stringify(name)}${always ? '' : '?'}: ${typeOf(schema, open.length ? open : [null])};\n`;
    });
    return `{\n${lines.join('')}${indent}}`;
  }

  const declared = new Set<string>();
  function declare(name: string, members: Members): string {
    // `menu.item` gives `MenuItem`, which another type may be named too.
    let identifier = name.replace(/(?:^|[.:-])(.)/gu, (_, letter: string) => letter.toUpperCase());
    while (declared.has(identifier)) identifier += '_';
    declared.add(identifier);
    return `export interface ${identifier} ${objectType(members, [])}\n`;
  }
  return [
    `import type { ActionHandler, CompiledCatalog, FailedCheck } from '${library}';\n`,
    ...catalog.components.map(([name, schema]) => declare(`${name}Props`, catalog.component(name, schema))),
    ...catalog.functions.map(([name, { args }]) => declare(`${name}Args`, catalog.members(args, name))),
  ].join('\n');
}
