import {
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps';
import { COLOR_VARIABLES } from '../apps/color-variables.js';

const RIGHT_TO_LEFT = /^(ar|fa|he|ur)\b/i;
/** The height in pixels that the page asks for while a dialog is open. */
const ROOM_FOR_DIALOG = 560;

const TOKENS = {
  ...Object.fromEntries(Object.entries(COLOR_VARIABLES).map(([name, token]) => [name, `color-${token}`])),
  '--font-sans': 'font-family',
  '--border-radius-md': 'radius',
};

/** Gives the page the host's theme and language. The widget follows its page. */
export function followHost({ theme, styles, locale }: McpUiHostContext): void {
  const root = document.documentElement;
  if (theme) applyDocumentTheme(theme);
  if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  // A variable that the host leaves out leaves its token unset.
  for (const [name, token] of Object.entries(TOKENS)) root.style.setProperty(`--a2ui-${token}`, `var(${name})`);
  if (locale) {
    root.lang = locale;
    root.dir = RIGHT_TO_LEFT.test(locale) ? 'rtl' : 'ltr';
  }
}

function openDialogIn(root: ParentNode): HTMLDialogElement | undefined {
  for (const element of root.querySelectorAll('*')) {
    if (element instanceof HTMLDialogElement && element.open) return element;
    const inner = element.shadowRoot && openDialogIn(element.shadowRoot);
    if (inner) return inner;
  }
}

/**
 * The host makes the frame as tall as the page's content, of which a dialog is no part. No event of a dialog leaves
 * its shadow root, so this looks for one after each click, and then watches it until it closes.
 */
export function makeRoomForDialogs(): void {
  let dialog: HTMLDialogElement | undefined;
  function watch(): void {
    if (!dialog?.open || !dialog.isConnected) dialog = openDialogIn(document);
    document.body.style.minHeight = dialog ? `${ROOM_FOR_DIALOG}px` : '';
    if (dialog) requestAnimationFrame(watch);
  }
  addEventListener('click', () => requestAnimationFrame(() => dialog || watch()), true);
}
