import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import express from 'express';
import { serve } from '../browser.js';

const pieces = (text) => text.match(/.{1,7}/gs) ?? [];

/** What a reply can do to its response. */
function speaker(response) {
  const choice = (fields) =>
    response.write(`data: ${JSON.stringify({ id: 'c', choices: [{ index: 0, ...fields }] })}\n\n`);
  return {
    response,
    choice,
    say(text) {
      for (const content of pieces(text)) choice({ delta: { content } });
    },
    call(name, input, index = 0) {
      const send = (fields) => choice({ delta: { tool_calls: [{ index, ...fields }] } });
      send({ id: crypto.randomUUID(), type: 'function', function: { name, arguments: '' } });
      for (const piece of pieces(JSON.stringify(input))) send({ function: { arguments: piece } });
    },
    end(reason = 'stop') {
      choice({ delta: {}, finish_reason: reason });
      response.end('data: [DONE]\n\n');
    },
  };
}

/**
 * A Chat Completions server on loopback. It answers with the next of `replies`: text, `[tool, arguments]`, or a
 * function that gets a speaker. `model` is for the AI SDK, and `env` points a program at it.
 */
export async function serveModel(t, replies) {
  const requests = [];
  const { origin } = await serve(t, (app) =>
    app.post('/v1/chat/completions', express.json({ limit: '5mb' }), ({ body, headers }, response) => {
      requests.push({ ...body, authorization: headers.authorization });
      const reply = replies.shift();
      if (reply === undefined) return response.status(400).json({ error: { message: 'No reply is left.' } });
      if (!body.stream) return response.json({ choices: [{ message: { content: reply }, finish_reason: 'stop' }] });
      const model = speaker(response.type('text/event-stream'));
      if (typeof reply === 'function') return reply(model);
      if (typeof reply === 'string') model.say(reply);
      else model.call(...reply);
      model.end(typeof reply === 'string' ? 'stop' : 'tool_calls');
    }),
  );
  const baseURL = `${origin}/v1`;
  return {
    requests,
    model: createOpenAICompatible({ name: 'test', baseURL, apiKey: 'test-key' })('test-model'),
    env: { LLM_BASE_URL: baseURL, LLM_MODEL: 'test-model', LLM_API_KEY: 'test-key' },
  };
}
