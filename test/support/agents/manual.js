import { readFileSync } from 'node:fs';

const MANUAL = readFileSync(new URL('../../../docs/transports.md', import.meta.url), 'utf8');

/** The first code block under a heading of the transports page. */
export const example = (heading) => MANUAL.split(`\n## ${heading}`)[1].match(/```\w+\n(.*?)```/s)[1];

/** Middleware that allows exactly what the page's CORS table lists for a protocol. */
export function cors(protocol, ...more) {
  const row = MANUAL.split('\n## CORS')[1]
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.replaceAll('`', '').trim()))
    .find((cells) => cells[1] === protocol);
  return (request, response, next) => {
    response.set({
      'Access-Control-Allow-Origin': request.headers.origin ?? '*',
      'Access-Control-Allow-Credentials': 'true',
      'Access-Control-Allow-Methods': 'GET, POST, DELETE',
      'Access-Control-Allow-Headers': [row[2], ...more].join(),
      'Access-Control-Expose-Headers': row[3],
    });
    if (request.method === 'OPTIONS') response.sendStatus(204);
    else next();
  };
}
