const WIDTH = 72;

/** JSON that keeps a value on one line where it fits. */
export function formatJson(value, indent = '', used = 0) {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  // A string's own line breaks are escaped, so every one here is layout.
  const line = JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ', ');
  if (indent.length + used + line.length <= WIDTH) return line;
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const items = Object.entries(value).map(([key, item]) => {
    const label = isList ? '' : `${JSON.stringify(key)}: `;
    return `${inner}${label}${formatJson(item, inner, label.length)}`;
  });
  return `${isList ? '[' : '{'}\n${items.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
