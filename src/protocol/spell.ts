import type { JsonObject } from './json.js';
import type { Dialect } from './versions.js';

/** The versions that an agent can write, best first, as capabilities and messages spell them. */
export const WRITABLE_VERSIONS = ['1.0', 'v0.9.1', 'v0.9'];

/** Writes an agent's messages in one version. Only agents need it, so the browser script leaves it out. */
export class Spelling {
  constructor(readonly dialect: Dialect) {}

  /** One of the keys that gained an "@" in 1.0. */
  key(name: 'path' | 'call' | 'checks' | 'accessibility' | 'catalogId'): string {
    return this.dialect.bare ? name : `@${name}`;
  }

  /** A key of a literal object inside a dynamic value. */
  literalKey(key: string): string {
    return !this.dialect.bare && key[0] === '@' ? `@${key}` : key;
  }

  binding(path: string): JsonObject {
    return { [this.key('path')]: path };
  }

  call(name: string, args: JsonObject, catalogId?: string): JsonObject {
    return { [this.key('call')]: name, ...(catalogId && { catalogId }), args };
  }

  /** v0.9 requires a message. */
  check(condition: unknown, message: unknown = this.dialect.rich ? undefined : 'Check this value.'): JsonObject {
    return message === undefined ? { condition } : { condition, message };
  }

  event({ userMessage, ...event }: JsonObject): JsonObject {
    return { event: this.dialect.rich && userMessage !== undefined ? { ...event, userMessage } : event };
  }

  /** 1.0 has no heading variants of Text, so a literal or bound heading becomes Markdown. */
  heading(text: JsonObject): JsonObject {
    const { variant, ...rest } = text;
    const level = /^h([1-5])$/.exec(String(variant))?.[1];
    if (!level || !this.dialect.rich) return text;
    const marks = `${'#'.repeat(+level)} `;
    if (typeof text.text === 'string') return { ...rest, text: text.text.replace(/^(#+ )?/, marks) };
    const path = (text.text as JsonObject | null)?.[this.key('path')];
    return path ? { ...rest, text: this.call('formatString', { value: `${marks}\${${path}}` }) } : text;
  }

  message(type: string, body: JsonObject): JsonObject {
    return { version: this.dialect.version, [type]: body };
  }

  /** Null deletes. */
  data(surfaceId: string, path: string, value: unknown): JsonObject {
    return this.message('updateDataModel', {
      surfaceId,
      path,
      ...((value !== null || this.dialect.rich) && { value }),
    });
  }

  components(surfaceId: string, components: JsonObject[]): JsonObject {
    return this.message('updateComponents', { surfaceId, components });
  }

  /** One message in 1.0, and up to three before it. */
  create(surface: JsonObject & { surfaceId: string }, components: JsonObject[], dataModel: JsonObject): JsonObject[] {
    const hasData = Object.keys(dataModel).length > 0;
    if (this.dialect.rich)
      return [this.message('createSurface', { ...surface, components, ...(hasData && { dataModel }) })];
    return [
      this.message('createSurface', surface),
      ...(hasData ? [this.data(surface.surfaceId, '/', dataModel)] : []),
      this.components(surface.surfaceId, components),
    ];
  }
}
