import { unsafeCSS } from 'lit';

// Each token is read where it is used, with its default in `var()`. So a value set on any ancestor or part applies,
// and the surface declares no inherited properties of its own.
const token = (name: string, fallback: string) => unsafeCSS(`var(--a2ui-${name},${fallback})`);
const color = (name: string, light: string, dark: string) => token(`color-${name}`, `light-dark(${light},${dark})`);

const accent = token('color-accent', 'var(--a2ui-agent-accent,light-dark(#4f46e5,#a5b4fc))');

/** How far the accent's WCAG luminance is below a level. */
const below = (level: number) => `(${level} - .2126*r - .7152*g - .0722*b)`;
/** White where an expression over the accent is positive, and black elsewhere. */
const whiteIf = (expression: string) =>
  `color(from ${accent} srgb-linear ${`clamp(0,${expression}*1e9,1) `.repeat(3)}/ 1)`;

/**
 * The design tokens, to use in `css` templates.
 *
 * @cssprop --a2ui-color-accent - Primary buttons, selection, links and focus. Hover and text shades follow from it.
 * @cssprop --a2ui-color-on-accent - Text on the accent. By default black or white, whichever has more contrast.
 * @cssprop --a2ui-color-text - Text and icons.
 * @cssprop --a2ui-color-muted - Captions and placeholders.
 * @cssprop --a2ui-color-surface - The background of cards, dialogs and controls.
 * @cssprop --a2ui-color-fill - A faint wash: code, media placeholders and disabled buttons.
 * @cssprop --a2ui-color-border - Card edges and dividers.
 * @cssprop --a2ui-color-control-border - The edges of inputs.
 * @cssprop --a2ui-color-danger - Errors.
 * @cssprop --a2ui-color-warning - Warnings.
 * @cssprop --a2ui-color-success - Good news, in catalogs that show it.
 * @cssprop --a2ui-font-family - By default the page's font, or the system's if the page sets none.
 * @cssprop --a2ui-font-heading - The font family of headings.
 * @cssprop --a2ui-font-size - Body text, which sizes all other text and controls. 15px at default browser settings.
 * @cssprop --a2ui-space - The gap between components, 12px. Padding is a multiple of it.
 * @cssprop --a2ui-radius - The corners of controls, 8px. Cards and dialogs have 1.75 times as much.
 * @cssprop --a2ui-shadow - The shadow of cards.
 */
export const theme = {
  accent,
  // At a luminance of 0.179, black and white both have a contrast of 4.58.
  onAccent: token('color-on-accent', whiteIf(below(0.179))),
  // Moves away from the text colour, unless the accent is so near black or white that the change wouldn't show.
  accentHover: unsafeCSS(`color-mix(in srgb,${accent} 86%,${whiteIf([0.04, 0.179, 0.7].map(below).join('*'))})`),
  /** The accent, made dark or light enough to read on the surface. */
  accentText: unsafeCSS(`light-dark(oklch(from ${accent} min(l,.48) c h),oklch(from ${accent} max(l,.78) c h))`),
  accentWash: unsafeCSS(`color-mix(in srgb,${accent} 11%,transparent)`),
  text: color('text', '#18181b', '#f4f4f5'),
  muted: color('muted', '#5f5f6b', '#a8a8b3'),
  surface: color('surface', '#fff', '#1b1b1f'),
  fill: color('fill', '#1010300d', '#ffffff12'),
  border: color('border', '#1010301f', '#ffffff21'),
  controlBorder: color('control-border', '#92929e', '#6e6e7a'),
  danger: color('danger', '#c4162a', '#ff949b'),
  warning: color('warning', '#935305', '#f5c451'),
  success: color('success', '#11733a', '#62d995'),
  space: token('space', '12px'),
  radius: token('radius', '8px'),
  shadow: token('shadow', '0 1px 2px #1010300d,0 4px 12px -4px #10103014'),
};
