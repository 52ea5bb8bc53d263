/** Any run of characters that needs no quoting before the "@", in any script. */
const ATOM = /^[^\s\p{C}"(),:;<>@[\\\]]+$/u;
const LABEL = /^(?!-)[\p{L}\p{M}\p{N}-]{1,63}(?<!-)$/u;
const LONGEST_ADDRESS = 254;

/** Whether a text is a name such as `example.com` or `bücher.example`. */
export function isDomain(text: string): boolean {
  const labels = text.split('.');
  const ending = labels.at(-1) ?? '';
  return labels.length > 1 && labels.every((label) => LABEL.test(label)) && /^\p{L}./u.test(ending);
}

/** Whether a text is an email address. Spaces around it, which a phone's keyboard adds, don't count. */
export function isEmail(text: string): boolean {
  const address = text.trim();
  if (address.length > LONGEST_ADDRESS) return false;
  const [mailbox, domain = '', ...rest] = address.split('@');
  return !rest.length && mailbox.split('.').every((atom) => ATOM.test(atom)) && isDomain(domain);
}
