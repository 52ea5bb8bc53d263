/** Mirrors a property in a `data-` attribute for the styles. The default has none, so most hosts are never touched. */
export function reflect(host: Element, name: string, value: string | undefined, usual?: string): void {
  const attribute = `data-${name}`;
  if (!value || value === usual) host.removeAttribute(attribute);
  else if (host.getAttribute(attribute) !== value) host.setAttribute(attribute, value);
}
