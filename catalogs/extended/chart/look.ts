import { markAt, SHADE } from './marks.js';

/** The theme as computed values, as a canvas knows nothing of custom properties. */
export interface Look {
  palette: string[];
  text: string;
  muted: string;
  border: string;
  surface: string;
  font: { family: string; size: number };
  rtl: boolean;
  locale: string;
}

const DASHES = { plain: [], striped: [7, 4], dotted: [2, 3] };
const TILE = 6;

export function colorAt(index: number, { palette, text, surface }: Look): string {
  const { hue, texture } = markAt(index);
  if (texture === 'plain') return palette[hue];
  return `color-mix(in srgb,${palette[hue]} ${SHADE}%,${texture === 'striped' ? text : surface})`;
}

export const dashAt = (index: number): number[] => DASHES[markAt(index).texture];

/** What fills a bar or a slice, or with `faint` an area. */
export function fillAt(index: number, look: Look, faint = false): string | CanvasPattern {
  const solid = colorAt(index, look);
  const color = faint ? `color-mix(in srgb,${solid} 20%,transparent)` : solid;
  const { texture } = markAt(index);
  const tile = texture !== 'plain' && new OffscreenCanvas(TILE, TILE).getContext('2d');
  if (!tile) return color;
  tile.fillStyle = color;
  tile.fillRect(0, 0, TILE, TILE);
  if (texture === 'striped') {
    tile.fillStyle = look.surface;
    for (let at = 0; at < TILE; at++) tile.fillRect(at, TILE - 1 - at, 1, 1);
  } else {
    tile.fillStyle = faint ? solid : look.text;
    tile.fillRect(2, 2, 1.5, 1.5);
  }
  return tile.createPattern(tile.canvas, 'repeat') ?? color;
}
