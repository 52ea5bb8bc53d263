import express, { type Express } from 'express';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { storeFor } from '../store.js';
import { claimsAgent } from './agent.js';
import { CUSTOMERS, page, PAGES, type Path } from './pages.js';

const COOKIE = 'claims-customer';
const COOKIE_OPTIONS = { path: '/claims', httpOnly: true, sameSite: 'strict' } as const;
const PATHS = Object.keys(PAGES) as Path[];

/** A real site would look up a session here. */
const customerOf = (cookies?: string | null) =>
  CUSTOMERS.find((id) => cookies?.split('; ').includes(`${COOKIE}=${id}`));

/** Serves an insurer's three pages under /claims/, with a floating chat. Returns what closes its agent. */
export function mountClaims(app: Express): () => Promise<void> {
  const handler = createHandler(claimsAgent, {
    store: storeFor('claims'),
    authorize: ({ headers }) => customerOf(headers.get('Cookie')) ?? true,
  });
  app.all('/claims/agent', toNodeListener(handler));

  for (const path of PATHS) {
    app.get(path, ({ headers }, response) => {
      response.set('Cache-Control', 'no-store').send(page(path, customerOf(headers.cookie)));
    });
  }

  app.post('/claims/session', express.urlencoded(), async ({ headers, body }, response) => {
    const user = customerOf(headers.cookie);
    if (user) await handler.end({ user });
    if (CUSTOMERS.includes(body?.customer)) response.cookie(COOKIE, body.customer, COOKIE_OPTIONS);
    else response.clearCookie(COOKIE, COOKIE_OPTIONS);
    response.redirect(303, PATHS.find((path) => path === body?.back) ?? PATHS[0]);
  });

  app.post('/claims/office', async ({ headers }, response) => {
    const user = customerOf(headers.cookie);
    if (user) await handler.push({ user }, 'Good news from the back office: a payout of **900 EUR** is approved.');
    response.sendStatus(204);
  });

  return handler.close;
}
