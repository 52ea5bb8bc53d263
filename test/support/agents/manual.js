import { codeBlocks, docsPage } from '../docs.js';

/** The first code block under a heading of the transports page. */
export const example = (heading) => codeBlocks('transports').find((block) => block.heading.startsWith(heading)).code;

/** Middleware that allows exactly what the page's CORS table lists for a protocol. */
export function cors(protocol, ...more) {
  const row = docsPage('transports')
    .split('\n## CORS')[1]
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
