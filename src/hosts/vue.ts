/** `<A2uiSurface>` for Vue. */
import { defineComponent, h, shallowRef, toRaw, watchSyncEffect, type PropType, type SlotsType, type VNode } from 'vue';
import { SurfaceElement } from '../index.js';
import { EVENTS, type NamedEvents, type SurfaceProps } from './members.js';

type Props = { [Name in keyof Required<SurfaceProps>]: { type: PropType<SurfaceProps[Name]> } };
type Emits = { [Name in keyof NamedEvents]: (event: NamedEvents[Name]) => boolean };
type Slots = { [Name in 'default' | 'loading' | 'empty' | 'error']?: () => VNode[] };

const DECLARED = Object.entries(SurfaceElement.properties);

/** The element's properties are props, and its events and slots are Vue's. A template ref has the `element`. */
export const A2uiSurface = defineComponent({
  name: 'A2uiSurface',
  // Vue reads a bare attribute as true only for a prop that it knows is a Boolean.
  props: Object.fromEntries(
    DECLARED.map(([name, { type }]) => [name, { type: type === Boolean ? type : null }]),
  ) as Props,
  emits: Object.fromEntries(Object.keys(EVENTS).map((name) => [name, null])) as unknown as Emits,
  slots: Object as SlotsType<Slots>,

  setup(props, { emit }) {
    const element = shallowRef<SurfaceElement>();
    // Never as attributes: server-rendered HTML would connect before it had its `fetch` and listeners.
    for (const [name, { type }] of DECLARED) {
      watchSyncEffect(() => {
        const value = props[name as keyof Props];
        // Copying makes a change inside `limits` or `strings` count.
        const plain = type === Object && value ? { ...(value as object) } : toRaw(value);
        if (element.value) Reflect.set(element.value, name, plain);
      });
    }
    const listeners = Object.fromEntries(
      Object.entries(EVENTS).map(([name, type]) => [
        `on:${type}`,
        (event: Event) => (emit as (name: string, event: Event) => void)(name, event),
      ]),
    );
    return { element, listeners };
  },

  render() {
    return h(
      'a2ui-surface',
      { ref: 'element', ...this.listeners },
      Object.entries(this.$slots as Slots).flatMap(([slot, content]) =>
        slot === 'default' ? content() : h('div', { slot }, content()),
      ),
    );
  },
});
