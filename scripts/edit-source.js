/** Applies `[pattern, replacement]` pairs to a library's source. One that finds nothing fails the build. */
export const editSource = (name, code, edits) =>
  edits.reduce((text, [pattern, replacement]) => {
    if (text.search(pattern) < 0) throw new Error(`${name} has changed: nothing matches ${pattern}.`);
    return text.replace(pattern, replacement);
  }, code);
