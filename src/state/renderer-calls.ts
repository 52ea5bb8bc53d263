import type { Checker } from '../catalog/check.js';
import { toJson, trim, type JsonObject } from '../protocol/json.js';
import { writeResponse, type FunctionResponse, type Outgoing } from '../protocol/outgoing.js';
import { A2uiError, quote, toProblem } from '../protocol/problem.js';
import { ANY_VALUE } from '../protocol/shape.js';
import { CANCELLED } from './calls.js';
import type { EngineCore } from './engine-core.js';
import { OneShot } from './one-shot.js';
import { Surface } from './surface.js';

/** Answers the agent's `callRendererFunction` messages. */
export class RendererCalls {
  #answers = new Map<string, Promise<FunctionResponse>>();

  constructor(
    readonly engine: EngineCore,
    readonly send: (response: Outgoing) => unknown,
  ) {}

  run(body: JsonObject, checker: Checker): void {
    const { engine } = this;
    checker.agentCall(body.callFunction as JsonObject);
    // A replayed call gets its first answer again, and doesn't run twice.
    const key = JSON.stringify(body);
    const answer = (engine.replaying && this.#answers.get(key)) || this.#answer(body, checker);
    trim(this.#answers.set(key, answer), 256);
    void answer.then((response) => this.send(writeResponse(checker.dialect, response)));
  }

  async #answer(body: JsonObject, checker: Checker): Promise<FunctionResponse> {
    const { engine } = this;
    const { functionCallId, surfaceId, callFunction } = body as {
      functionCallId: string;
      surfaceId?: string;
      callFunction: JsonObject;
    };
    try {
      const surface =
        surfaceId === undefined
          ? new Surface(engine, '', checker.dialect, callFunction.catalogId as string)
          : engine.surfaces.get(surfaceId);
      if (!surface) throw new A2uiError('INVALID_FUNCTION_CALL', `There is no surface ${quote(surfaceId)}.`);
      checker.catalogId = surface.catalogId;
      checker.call(callFunction, '/callFunction');
      const environment = { locale: engine.host.locale(), navigate() {}, activated: () => false };
      const evaluation = new OneShot('agent', surface, environment, checker.dialect, { path: [] });
      return {
        functionCallId,
        value: toJson(await evaluation.run(() => evaluation.value(callFunction, ANY_VALUE))) ?? null,
      };
    } catch (error) {
      const { message } = toProblem(error === CANCELLED ? 'The surface was deleted.' : error, '');
      const code =
        error instanceof A2uiError && error.code !== 'EXPRESSION_ERROR' ? 'INVALID_FUNCTION_CALL' : 'EXECUTION_ERROR';
      engine.report({ code, message, severity: 'error', surfaceId });
      return { functionCallId, error: { code, message } };
    }
  }
}
