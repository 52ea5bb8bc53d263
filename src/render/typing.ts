const EDITING_KEY = /^(.|Backspace|Delete|Home|End|Arrow\w+|Dead|Process|Unidentified)$/u;

/** Whether a key goes into a field. Tab, Enter, Escape and shortcuts with Ctrl or Cmd are the page's too. */
function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  const isField =
    target instanceof HTMLElement && (target.matches('input, textarea, select') || target.isContentEditable);
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  return isField && !isShortcut && EDITING_KEY.test(event.key);
}

/**
 * Keeps typing inside a shadow root. A page with single-key shortcuts skips inputs by the event's target, but from
 * outside the target is our element, so the page would eat the letters.
 */
export function keepTyping(root: EventTarget): void {
  for (const type of ['keydown', 'keypress', 'keyup'])
    root.addEventListener(type, (event) => {
      if (isTyping(event as KeyboardEvent)) event.stopPropagation();
    });
}
