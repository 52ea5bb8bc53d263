/** The questions that a client of link.js has been asked. */
export const questions = (client) =>
  client.received.flatMap(({ createSurface }) => (createSurface?.surfaceId.includes('question') ? createSurface : []));

export const question = (client) => questions(client).at(-1);

/** The press of a question's button, with its fields' values in order. */
export function answerTo({ surfaceId }, name, ...values) {
  const fields = Object.fromEntries(values.map((value, index) => [`field${index}`, value]));
  return { version: '1.0', action: { name, surfaceId, sourceComponentId: name, timestamp: '', context: { fields } } };
}

/** The texts that a question shows now, without Markdown's escapes. */
export function shownBy(client, { surfaceId }) {
  const bodies = client.received.map((message) => message.createSurface ?? message.updateComponents);
  const { components } = bodies.findLast((body) => body?.surfaceId === surfaceId);
  return components.flatMap(({ text, label }) => (text ?? label)?.replaceAll('\\', '') ?? []);
}
