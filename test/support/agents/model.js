import express from 'express';
import { serve } from '../browser.js';

/**
 * A Chat Completions server on loopback. It streams the next of `replies`: text, or `[tool, arguments]`.
 * `env` points the hours agent at it.
 */
export async function serveModel(t, replies) {
  const requests = [];
  const { origin } = await serve(t, (app) =>
    app.post('/v1/chat/completions', express.json(), ({ body, headers }, response) => {
      requests.push({ ...body, authorization: headers.authorization });
      const reply = replies.shift();
      if (!reply) return response.status(400).json({ error: { message: 'No reply is left.' } });
      const send = (delta, finish_reason = null) =>
        response.write(
          `data: ${JSON.stringify({ id: 'c', object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] })}\n\n`,
        );
      const pieces = (text) => text.match(/.{1,7}/gs);
      response.type('text/event-stream');
      send({ role: 'assistant' });
      if (typeof reply === 'string') for (const content of pieces(reply)) send({ content });
      else {
        send({
          tool_calls: [
            { index: 0, id: `call${requests.length}`, type: 'function', function: { name: reply[0], arguments: '' } },
          ],
        });
        for (const piece of pieces(JSON.stringify(reply[1])))
          send({ tool_calls: [{ index: 0, function: { arguments: piece } }] });
      }
      send({}, typeof reply === 'string' ? 'stop' : 'tool_calls');
      response.end('data: [DONE]\n\n');
    }),
  );
  return { requests, env: { LLM_BASE_URL: `${origin}/v1`, LLM_MODEL: 'test-model', LLM_API_KEY: 'test-key' } };
}
