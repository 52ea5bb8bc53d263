/** How series and slices are told apart. The canvas and the legend both follow this. */

/** The classes `.c0` to `.c7` are the palette. */
export const PALETTE_SIZE = 8;
/** Each further round of the palette has another shade, and another texture or dash. */
const TEXTURES = ['plain', 'striped', 'dotted'] as const;
export const MOST_MARKS = PALETTE_SIZE * TEXTURES.length;
/** How much of the palette's colour is left in a shade, in percent. */
export const SHADE = 62;

const SHAPES = ['circle', 'rect', 'triangle', 'rectRot'] as const;

export function markAt(index: number) {
  const round = Math.floor(index / PALETTE_SIZE) % TEXTURES.length;
  return { hue: index % PALETTE_SIZE, texture: TEXTURES[round], shape: SHAPES[(index + round) % SHAPES.length] };
}
