import express from 'express';
import { WebSocketServer } from 'ws';
import { serve } from '../browser.js';
import { cors } from './manual.js';

export const sse = (value, id) => `${id ? `id: ${id}\n` : ''}data: ${JSON.stringify(value)}\n\n`;
export const line = (value) => `${JSON.stringify(value)}\n`;

/** Starts a streamed response, and returns it. */
export function stream(response, type = 'text/event-stream') {
  response.writeHead(200, { 'Content-Type': type }).flushHeaders();
  return response;
}

/**
 * A hand-written agent on an origin of its own. `get` and `socket` are told which connection this is, from 1.
 * `gets` lists the stream and socket requests, and `received` what came by POST or frame.
 */
export async function plainAgent(t, { get, post = (response) => response.sendStatus(202), socket }) {
  const agent = { gets: [], posts: [], received: [], open: new Set() };
  const track = (connection) => agent.open.add(connection.on('close', () => agent.open.delete(connection)));
  const { origin, server } = await serve(t, (app) => {
    app.use(cors('a2ui', 'Authorization'), express.json());
    app.get('/ui', (request, response) => (track(response), get(response, agent.gets.push(request), request)));
    app.post('/{*path}', (request, response) => {
      agent.posts.push(request);
      post(response, request.body, agent.received.push(request.body));
    });
  });
  if (socket) {
    const verifyClient = () => !agent.refusing;
    new WebSocketServer({ server, verifyClient }).on('connection', (client, request) => {
      track(client.on('message', (frame) => agent.received.push(JSON.parse(frame))));
      socket(client, agent.gets.push(request));
    });
    t.after(() => agent.open.forEach((client) => client.terminate?.()));
  }
  return Object.assign(agent, {
    origin,
    url: `${socket ? origin.replace('http', 'ws') : origin}/ui`,
    push: (value) => agent.open.forEach((each) => (socket ? each.send(JSON.stringify(value)) : each.write(sse(value)))),
  });
}
