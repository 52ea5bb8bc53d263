import type { StatProps } from './catalog.generated.js';
import { formatter } from './formats.js';

/** A Stat's figure. A text shows as it is, and a dash stands for no value. */
export const spellStat = (props: StatProps, locale: string): string => formatter(props, locale)(props.value) || '–';
