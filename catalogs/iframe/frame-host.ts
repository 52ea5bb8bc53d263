import { equal, isObject, type JsonObject } from '../../src/catalog-api.js';
import { AppHost, MAX_HEIGHT } from '../../src/apps/app-host.js';
import { FRAME_INIT } from '../../src/apps/sandbox/messages.js';
import type { WebAppFrameUrlProps } from './catalog.generated.js';

export type FrameProps = Omit<WebAppFrameUrlProps, 'url'>;

function objectIn(value: unknown, name: string): JsonObject {
  if (value === undefined || value === null) return {};
  if (!isObject(value)) throw new Error(`"${name}" must be an object.`);
  return value;
}

/** Speaks the iframe catalog's protocol: flat messages whose `type` starts with `a2ui_`. */
export class FrameHost extends AppHost<FrameProps> {
  /** What the app was last told of its place. Undefined until it is ready. */
  #context?: JsonObject;

  receive(message: JsonObject): void {
    const { mutableData, allowedEvents } = this.view.props();
    switch (message.type) {
      case 'a2ui_app_frame_ready':
        return this.#greet();
      case 'a2ui_data_model_change': {
        const change = { key: String(message.key), subpath: String(message.subpath ?? ''), value: message.value };
        return this.writeData(change, (value, edit) => this.admit('mutableData', mutableData, change.key, value, edit));
      }
      case 'a2ui_action': {
        const name = String(message.action);
        const data = message.data ?? {};
        this.admit('allowedEvents', allowedEvents, name, data);
        return void this.act(name, isObject(data) ? data : { value: data });
      }
      case 'a2ui_function_call':
        return void this.#call(message);
      case 'a2ui_size_changed':
        if (typeof message.height === 'number') this.view.resize(message.height);
    }
  }

  refuse(callId: string | number, message: string, call?: unknown): void {
    const error = { code: 'REFUSED', message };
    this.view.send({ type: 'a2ui_function_result', call, callId, status: 'error', error });
  }

  dataChanged(): void {
    if (!this.#context) return;
    for (const change of this.data.catchUp(this.values)) this.view.send({ type: 'a2ui_data_model_update', ...change });
  }

  contextChanged(): void {
    if (!this.#context) return;
    const value = this.#readContext();
    if (equal(value, this.#context)) return;
    this.#context = value;
    this.view.send({ type: 'a2ui_host_context_update', value });
  }

  #readContext(): JsonObject {
    const { theme, width, height, variables } = this.view.look();
    const containerDimensions = { width, height, maxHeight: MAX_HEIGHT };
    return { theme, locale: this.view.services().locale, containerDimensions, styles: { variables } };
  }

  #greet(): void {
    const { config = {}, allowedEvents = {}, allowedFunctions = {}, mutableData = {} } = this.view.props();
    this.data.catchUp(this.values);
    this.#context = this.#readContext();
    this.view.send({
      type: FRAME_INIT,
      value: {
        config,
        initialData: this.values,
        allowedEvents,
        allowedFunctions,
        mutableDataKeys: Object.keys(mutableData),
        hostContext: this.#context,
      },
    });
  }

  async #call({ call, callId, args }: JsonObject): Promise<void> {
    try {
      const result = await this.callFunction(String(call), objectIn(args, 'args'));
      this.view.send({ type: 'a2ui_function_result', call, callId, status: 'success', result });
    } catch (error) {
      this.view.warn((error as Error).message);
      this.refuse(callId as string, (error as Error).message, call);
    }
  }
}
