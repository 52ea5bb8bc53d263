import type { Action } from '../protocol/outgoing.js';
import type { Path } from '../protocol/pointer.js';
import { itemId } from './identity.js';
import type { Surface } from './surface.js';

/** One use of a control. */
export interface Press {
  /** The same for each action of this control. */
  control: string;
  /** The same for two actions that say the same. */
  values: string;
  /** The control has set its own value, as a picker does. The last such choice must arrive. */
  isChoice: boolean;
}

/** The action that a control has on its way. */
export interface PendingPress {
  readonly press?: Press;
  /** Whether another can take its place, because it has failed or has certainly not arrived. */
  readonly replaceable: boolean;
  /** Sends it again if it has failed. Either way, resolves when it is answered. */
  insist(): Promise<unknown>;
}

/** `item` is the control's row. Without it, only an action that says the same counts as the same control's. */
export function pressOf(surface: Surface, action: Action, item?: Path): Press {
  const { sourceComponentId, name, context, userMessage } = action;
  const { model, lastChoice } = surface;
  const choice = lastChoice?.componentId === sourceComponentId ? lastChoice : undefined;
  const values = JSON.stringify([context, userMessage, choice?.value, surface.sendDataModel && model.peek([])]);
  const id = item?.length ? itemId(model.peek(item)) : undefined;
  const row = id === undefined ? item : [...item!.slice(0, -1), { id }];
  return { control: JSON.stringify([surface.id, sourceComponentId, name, row ?? context]), values, isChoice: !!choice };
}
