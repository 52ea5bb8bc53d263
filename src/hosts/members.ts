/** The element's properties and events, in the forms that frameworks need. */
import type { LitElement } from 'lit';
import type { SurfaceElement, SurfaceEvents } from '../api.js';

type Settings = Omit<SurfaceElement, keyof LitElement>;

/** What can be set on the element: the optional members that it adds to Lit's. */
export type SurfaceProps = {
  [Name in keyof Settings as object extends Pick<Settings, Name> ? Name : never]: Settings[Name];
} & { conversationId?: string };

type CamelCase<Name extends string> = Name extends `${infer First}-${infer Rest}`
  ? `${First}${Capitalize<CamelCase<Rest>>}`
  : Name;

/** The events, by their names without `a2ui-`. */
export type NamedEvents = { [Type in keyof SurfaceEvents as CamelCase<Type>]: CustomEvent<SurfaceEvents[Type]> };

/** The type makes the build fail until a new event of the element is listed. */
export const EVENTS: { [Type in keyof SurfaceEvents as CamelCase<Type>]: `a2ui-${Type}` } = {
  action: 'a2ui-action',
  send: 'a2ui-send',
  navigate: 'a2ui-navigate',
  error: 'a2ui-error',
  text: 'a2ui-text',
  status: 'a2ui-status',
  surfaceChange: 'a2ui-surface-change',
  trace: 'a2ui-trace',
};
