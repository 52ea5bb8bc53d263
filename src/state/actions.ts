import type { Definition } from '../catalog/check.js';
import { mapValues, toJson, type JsonObject } from '../protocol/json.js';
import type { Action } from '../protocol/outgoing.js';
import { A2uiError } from '../protocol/problem.js';
import { ANY_VALUE } from '../protocol/shape.js';
import { CANCELLED } from './calls.js';
import type { Environment } from './evaluation.js';
import type { Place } from './scope.js';
import { OneShot } from './one-shot.js';
import type { Surface } from './surface.js';

/** Runs a component's action. Resolves when it is no longer busy, and never rejects. */
export function runAction(
  surface: Surface,
  environment: Environment,
  { id, dialect }: Definition,
  place: Place,
  action: JsonObject,
): Promise<unknown> {
  // A second click while the first waits for a call is a repeat.
  const key = JSON.stringify([id, place.path, action]);
  const earlier = surface.running.get(key);
  if (earlier) return earlier;
  const evaluation = new OneShot('action', surface, environment, dialect, place);
  const resolve = (value: unknown) => evaluation.value(value, ANY_VALUE);
  const timestamp = new Date().toISOString();
  const done = evaluation
    .run(() => {
      if (action.functionCall) return resolve(action.functionCall);
      const {
        name,
        context = {},
        userMessage,
      } = action.event as { name: string; context?: JsonObject; userMessage?: unknown };
      // Before 1.0, an entry that fails is null and the action still goes.
      const orNull = (value: unknown) => (evaluation.attempt(() => [resolve(value)]) ?? [null])[0];
      const values = mapValues(context, dialect.rich ? resolve : orNull);
      const said = resolve(userMessage) ?? undefined;
      if (said !== undefined && typeof said !== 'string')
        throw new A2uiError('INVALID_ACTION', `The userMessage of "${name}" is not a string.`);
      const event: Action = toJson({
        name,
        surfaceId: surface.id,
        sourceComponentId: id,
        timestamp,
        context: values,
        userMessage: said,
      });
      return surface.engine.uplink.act(surface, event, evaluation.paths, environment, place.path);
    })
    .catch((error) => error === CANCELLED || evaluation.report(error))
    .finally(() => surface.running.delete(key));
  if (evaluation.waited) surface.running.set(key, done);
  return done;
}
