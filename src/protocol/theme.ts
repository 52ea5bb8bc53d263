import { isObject } from './json.js';
import type { Repair } from './problem.js';

const isThemeColor = (value: unknown) => typeof value === 'string' && /^#[\da-f]{6}$/i.test(value);

/** Drops a colour that can't be used, in place. */
export function repairTheme(theme: unknown, repair: Repair): void {
  if (!isObject(theme) || theme.primaryColor == null || isThemeColor(theme.primaryColor)) return;
  repair('"primaryColor" must be written like "#1a73e8". It was dropped.', '/theme/primaryColor', true);
  delete theme.primaryColor;
}
