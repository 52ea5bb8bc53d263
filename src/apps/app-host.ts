import { escapeSegment, own, type JsonObject, type Services, type SurfaceAccess } from '../api.js';
import { Allowance } from './allowance.js';
import type { Edit } from './changed-part.js';
import type { Look } from './look.js';
import { faultIn } from './schema-check.js';
import { SharedData, type DataChange } from './shared-data.js';

/** In pixels. A taller app scrolls. */
export const MAX_HEIGHT = 2000;

/** JSON Schemas by the name of what they allow. */
export type Schemas = Record<string, object>;

/** The properties that every app component has. */
export interface AppProps {
  data?: { paths: JsonObject };
  allowedFunctions?: Schemas;
  disableSchemaValidation?: boolean;
}

/** What a host needs from the element that shows its app. */
export interface AppView<Props> {
  props(): Props;
  services(): Services;
  surface: SurfaceAccess;
  look(): Look;
  write(change: DataChange): void;
  resize(height: number): void;
  /** Passes a message to the app. */
  send(message: object): void;
  /** Whether the user has just acted in the app. */
  activated(): boolean;
  /** Tells the page's developer. */
  warn(message: string): void;
}

export const propertyOf = (key: string) => `data/paths/${escapeSegment(key)}`;

/** The host's side of one run of one app. A subclass speaks a protocol; what the app may do is decided here. */
export abstract class AppHost<Props extends AppProps> {
  protected data = new SharedData();
  /** For what leaves the page: actions and calls to a server. */
  #requests = new Allowance(100, 10);

  constructor(protected view: AppView<Props>) {}

  /** Takes a message from the app. */
  abstract receive(message: JsonObject): void;
  /** Answers a request that was not passed on. */
  abstract refuse(id: string | number, reason: string): void;
  /** The properties, and with them the bound data, have changed. */
  abstract dataChanged(): void;
  /** The theme, size or language may have changed. */
  abstract contextChanged(): void;
  /** Tells the app that it is about to end, and resolves when it has saved. Undefined if it can't be told. */
  tearDown?(): Promise<unknown> | undefined;
  dispose(): void {}

  openLink(url: string): void {
    this.needGesture('A link');
    this.view.services().navigate(url);
  }

  protected needGesture(what: string): void {
    if (!this.view.activated()) throw new Error(`${what} needs a user gesture in the app.`);
  }

  protected get values(): JsonObject {
    return this.view.props().data?.paths ?? {};
  }

  /** Throws unless `name` is in the list, which is the property `listName`, and the value fits its schema. */
  protected admit(listName: string, list: Schemas | undefined, name: string, value: unknown, edit?: Edit): void {
    const schema = own(list, name);
    if (!schema) throw new Error(`"${name}" is not in ${listName}.`);
    const fault = this.view.props().disableSchemaValidation ? undefined : faultIn(value, schema, edit);
    if (fault) throw new Error(`"${name}" does not fit its schema in ${listName}: ${fault}`);
  }

  protected countRequest(): void {
    if (!this.#requests.take()) throw new Error('Too many requests. Try again in a moment.');
  }

  /** Writes to the data model, unless `check` throws at the value that the key would then have. */
  protected writeData(change: DataChange, check?: (value: unknown, edit: Edit) => void): void {
    const { key } = change;
    if (!key || !Object.hasOwn(this.values, key)) throw new Error(`"${key}" is not in data.paths.`);
    const { whole, edit } = this.data.preview(change);
    check?.(whole, edit);
    this.data.accept(key, whole);
    this.view.write(change);
  }

  /** Sends an action. What the app has written counts as sent with it, so the agent's answer may replace that. */
  protected act(name: string, context: JsonObject, userMessage?: string): Promise<unknown> {
    this.countRequest();
    return this.view.surface.act({ name, context, userMessage }, Object.keys(this.values).map(propertyOf));
  }

  protected async callFunction(name: string, args: JsonObject): Promise<unknown> {
    this.admit('allowedFunctions', this.view.props().allowedFunctions, name, args);
    if (name === 'openUrl') this.needGesture('A link');
    if (name === 'callMcpTool') this.countRequest();
    return (await this.view.surface.call(name, args)) ?? null;
  }
}
