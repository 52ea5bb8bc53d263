import { isObject, own, type JsonObject } from '../../protocol/json.js';
import { bytesOf, type HeaderMap } from '../http.js';

/** MCP wraps any value that a header could not carry as it is. */
export function headerValue(value: string): string {
  const isPlain = /^[!-~]([ -~]*[!-~])?$/.test(value) && !value.startsWith('=?base64?');
  return isPlain ? value : `=?base64?${btoa(bytesOf(value))}?=`;
}

/** The arguments that a tool's schema marks with `x-mcp-header`, which must go as headers too. */
export function parameterHeaders(schema: unknown, value: unknown): HeaderMap {
  if (!isObject(schema) || value === undefined || value === null) return {};
  const name = schema['x-mcp-header'];
  if (typeof value !== 'object') {
    const isHeaderName = typeof name === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(name);
    return isHeaderName ? { [`Mcp-Param-${name}`]: headerValue(String(value)) } : {};
  }
  const properties = Object.entries(isObject(schema.properties) ? schema.properties : {});
  return Object.assign({}, ...properties.map(([key, inner]) => parameterHeaders(inner, own(value as JsonObject, key))));
}
