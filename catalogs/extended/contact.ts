import { checkMessage, isDomain, isEmail, WIDGET_WORDS, type Reading, type Services } from '../../src/catalog-api.js';
import type { ContactFieldProps } from './catalog.generated.js';
import { FORM_WORDS } from './form-words.js';

const FEWEST_PHONE_DIGITS = 3;

/** People leave out "https://", and an agent can add it. */
function isWebAddress(text: string): boolean {
  const [, host = ''] = /^(?:https?:\/\/)?([^\s/:?#]+)(?::\d+)?(?:[/?#]\S*)?$/i.exec(text) ?? [];
  return isDomain(host);
}

/** Phone numbers are written in too many ways to ask for more than some digits. */
const isPhoneNumber = (text: string) => (text.match(/\p{Nd}/gu)?.length ?? 0) >= FEWEST_PHONE_DIGITS;

/** What was typed into a ContactField, without the spaces around it. A postcode may be anything. */
export function readContact(text: string, kind: ContactFieldProps['kind'], words: Services['words']): Reading {
  const value = text.trim();
  if (!value) return { value };
  if (kind === 'email' && !isEmail(value)) return { value, fault: checkMessage(words(WIDGET_WORDS), 'mustBeEmail') };
  if (kind === 'url' && !isWebAddress(value)) return { value, fault: words(FORM_WORDS).contactUrl };
  if (kind === 'phone' && !isPhoneNumber(value)) return { value, fault: words(FORM_WORDS).contactPhone };
  return { value };
}
