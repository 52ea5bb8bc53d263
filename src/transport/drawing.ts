/** How an adapter shows something of its own: as Markdown, or as a surface of the basic catalog. */
import type { JsonObject } from '../protocol/json.js';
import { BASIC_CATALOG_ID } from '../protocol/versions.js';
import type { Link } from './connection.js';

/** Markdown that shows `text` exactly as it is. */
export const literally = (text: string): string =>
  text
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, '\\$&')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '  \n' : gap));

export const isWebUrl = (url: unknown): url is string => typeof url === 'string' && /^https?:\/\/\S/i.test(url);

export const markdownLink = (label: string, url: string): string =>
  `[${literally(label)}](<${url.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;

/** A page may leave the basic catalog out. */
export const canDraw = (link: Link): boolean =>
  link.capabilities()['1.0']?.supportedCatalogIds.includes(BASIC_CATALOG_ID) ?? false;

export const drawSurface = (link: Link, surfaceId: string, content: JsonObject): void =>
  link.receive({ version: '1.0', createSurface: { surfaceId, catalogId: BASIC_CATALOG_ID, ...content } });
