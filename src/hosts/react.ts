/** `<A2uiSurface>` for React. */
import { createComponent, type EventName, type ReactWebComponent } from '@lit/react';
import * as React from 'react';
import { SurfaceElement } from '../index.js';
import { EVENTS, type NamedEvents } from './members.js';

type Handlers = { [Name in keyof NamedEvents as `on${Capitalize<Name>}`]: EventName<NamedEvents[Name]> };

/** The element's properties are props, each event is a prop such as `onAction`, and `ref` gives the element. */
export const A2uiSurface: ReactWebComponent<SurfaceElement, Handlers> = createComponent({
  react: React,
  tagName: 'a2ui-surface',
  displayName: 'A2uiSurface',
  // On a server nothing has made Lit's accessors yet. Without them the props would be rendered as attributes, and the
  // element would connect before it had its `fetch` and listeners.
  elementClass: class extends SurfaceElement {
    static {
      this.finalize();
    }
  },
  events: Object.fromEntries(
    Object.entries(EVENTS).map(([name, type]) => [`on${name[0].toUpperCase()}${name.slice(1)}`, type]),
  ) as Handlers,
});
