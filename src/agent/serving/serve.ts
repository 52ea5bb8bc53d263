import type { Hub } from './hub.js';
import { Refusal } from '../limits.js';

const METHODS = 'GET, POST, OPTIONS';

function preflight({ headers }: Request): Response {
  return new Response(null, {
    status: 204,
    headers: {
      'Access-Control-Allow-Methods': METHODS,
      'Access-Control-Allow-Headers': headers.get('Access-Control-Request-Headers') ?? '',
      'Access-Control-Max-Age': '600',
    },
  });
}

export function refusalResponse({ status, message, retryAfter }: Refusal): Response {
  const response = Response.json({ error: message }, { status });
  if (status === 405) response.headers.set('Allow', METHODS);
  if (retryAfter) response.headers.set('Retry-After', String(retryAfter));
  return response;
}

/** Puts what every protocol needs around its GETs and POSTs: the origin check, CORS, and refusals that leak nothing. */
export function serve(hub: Hub, route: (request: Request) => Promise<Response>) {
  return async (request: Request): Promise<Response> => {
    let cors = {};
    let response: Response;
    try {
      cors = hub.cors(request);
      if (!METHODS.split(', ').includes(request.method)) throw new Refusal(405, `Use one of: ${METHODS}.`);
      response = request.method === 'OPTIONS' ? preflight(request) : await route(request);
    } catch (error) {
      response = refusalResponse(hub.refusal(error));
    }
    for (const [name, value] of Object.entries({ ...cors, Vary: 'Origin' })) response.headers.set(name, value);
    return response;
  };
}
