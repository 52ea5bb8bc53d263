import type { Extension } from '../../protocol/bindings.js';
import { randomId } from '../../protocol/json.js';
import type { Link, TransportOptions } from '../connection.js';
import { Fault, sameOrigin, shorten } from '../fault.js';
import { request } from '../http.js';
import { codeOf, envelope, readReplies, UNKNOWN_METHOD } from '../rpc.js';
import { read } from '../stream.js';

interface Interface {
  url: string;
  /** 0.3 */
  transport?: string;
  /** 1.0 */
  protocolBinding?: string;
  protocolVersion?: string;
  tenant?: string;
}

interface Card {
  url: string;
  preferredTransport?: string;
  additionalInterfaces?: Interface[];
  supportedInterfaces?: Interface[];
  capabilities?: { streaming?: boolean; extensions?: Extension[] };
}

/** Where an A2A agent listens, and how it speaks. */
export interface Endpoint {
  url: string;
  /** A2A 1.0, as against 0.3. */
  modern?: boolean;
  /** The HTTP+JSON binding, as against JSON-RPC. */
  rest?: boolean;
  tenant?: string;
  streaming?: boolean;
  /** Undefined if there is no card. */
  extensions?: Extension[];
}

const CARD = '/.well-known/agent-card.json';
const UNKNOWN_TASK = -32001;
const WRONG_VERSION = -32009;

const pathOf = (url: string) => new URL(url).pathname.replace(/\/$/, '');

/** The card's endpoints that we can use, best first. 0.3 loses the A2UI label over HTTP+JSON. */
function endpointsOf(card: Card, base: string): Endpoint[] {
  const interfaces = card.supportedInterfaces ?? [
    { url: card.url, transport: card.preferredTransport },
    ...(card.additionalInterfaces ?? []),
  ];
  const rank = ({ modern, rest }: Endpoint) => (modern ? 0 : 2) + (rest ? 1 : 0);
  return interfaces
    .flatMap(({ url, transport = 'JSONRPC', protocolBinding = transport, protocolVersion = '', tenant }) => {
      const modern = protocolVersion.startsWith('1');
      const rest = protocolBinding === 'HTTP+JSON';
      const isUsable = protocolBinding === 'JSONRPC' || (rest && modern);
      if (!url || !isUsable) return [];
      const { streaming, extensions } = card.capabilities ?? {};
      const address = new URL(url, base).href;
      return { url: address, modern, rest, tenant: tenant || undefined, streaming, extensions: extensions ?? [] };
    })
    .sort((a, b) => rank(a) - rank(b));
}

/** `url` with the card's trailing slash, or lack of one. A server redirects the other, which fails under CORS. */
function endingLike(url: string, model: string): string {
  const address = new URL(url);
  address.pathname = pathOf(url) + (new URL(model).pathname.endsWith('/') ? '/' : '');
  return address.href;
}

/** Asks for a task that doesn't exist. Finding the version with a real message could deliver it twice. */
async function isModern(options: TransportOptions, link: Link): Promise<boolean> {
  const probe = (method: string, version?: string) =>
    readReplies(
      link,
      request(
        options,
        options.url,
        link.signal,
        { 'A2A-Version': version },
        envelope(method, { id: randomId() }, randomId()),
      ),
      { value() {} },
    );
  try {
    await probe('tasks/get');
    return false;
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    return (
      code === WRONG_VERSION ||
      (code === UNKNOWN_METHOD && (await probe('GetTask', '1.0').catch(codeOf)) === UNKNOWN_TASK)
    );
  }
}

/** `options.url` is an agent card, the address that a card sits under, or an endpoint. */
export async function discover(options: TransportOptions, link: Link): Promise<Endpoint> {
  const { url } = options;
  const { origin, search } = new URL(url);
  const path = pathOf(url);
  const isCard = path.endsWith('.json');
  const fetchCard = async (address: string) => {
    let endpoints: Endpoint[] = [];
    const response = await request(options, address, link.signal, { Accept: 'application/json' });
    await read(link, response, { mayBeReceipt: true, value: (card) => (endpoints = endpointsOf(card, address)) });
    return endpoints;
  };
  const cardUnder = (folder: string) => fetchCard(origin + folder + CARD + search).catch(() => []);

  let endpoints = await (isCard ? fetchCard(url) : cardUnder(path));
  // The card at the root may be another agent's, so it counts only if it names this endpoint.
  if (!endpoints.length && !isCard && path)
    endpoints = (await cardUnder('')).filter((item) => pathOf(item.url) === path);
  if (!endpoints.length) {
    if (isCard) throw new Fault('The agent card offers no JSON-RPC or HTTP+JSON endpoint.');
    return { url, modern: await isModern(options, link), streaming: true };
  }

  // The page trusts one origin with its credentials and its user's data, and a card cannot name another.
  // Behind a proxy a card gives its inside address, which stands for the one that the page has.
  const [best] = endpoints;
  const near = endpoints.find((item) => sameOrigin(item.url, url));
  const chosen = near ?? best;
  const namesGivenUrl = near ? path === pathOf(near.url) : path.endsWith(pathOf(best.url));
  if (!isCard && namesGivenUrl) {
    // The root always ends in a slash, which says nothing of the path that a proxy gives it.
    return { ...chosen, url: pathOf(chosen.url) ? endingLike(url, chosen.url) : url };
  }
  if (near) return near;
  throw new Fault(`The agent card points to another origin. To trust it, set transport to ${shorten(best.url)}`);
}
