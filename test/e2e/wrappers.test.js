import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { EVENTS } from '../../src/hosts/members.js';
import { open } from '../support/browser.js';

const NAMES = Object.keys(EVENTS);
const capital = (name) => name[0].toUpperCase() + name.slice(1);

/** Each defines `show(props)`, passes every event to `hear(name, event)`, and cancels actions in its own way. */
const APPS = {
  Vue: `
    import { createApp, nextTick, ref } from 'vue';
    import { A2uiSurface } from './dist/esm/vue.js';
    const props = ref({});
    const listeners = '${NAMES.map((name) => `@${name}${name === 'action' ? '.prevent' : ''}="hear(\\'${name}\\', $event)"`).join(' ')}';
    const template = '<A2uiSurface strict v-bind="props" ' + listeners + ' />';
    createApp({ components: { A2uiSurface }, template, setup: () => ({ props, hear }) }).mount('main');
    window.show = (next) => ((props.value = next), nextTick());`,
  React: `
    import { createElement } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    import { A2uiSurface } from './dist/esm/react.js';
    const root = createRoot(document.querySelector('main'));
    const listeners = { ${NAMES.map((name) => `on${capital(name)}: (event) => hear('${name}', event)`)} };
    const onAction = (event) => (event.preventDefault(), hear('action', event));
    window.show = (props) =>
      flushSync(() => root.render(createElement(A2uiSurface, { strict: true, ...props, ...listeners, onAction })));`,
  Angular: `
    import '@angular/compiler';
    import { Component, signal } from '@angular/core';
    import { bootstrapApplication } from '@angular/platform-browser';
    import { A2uiSurface } from './dist/angular/index.js';
    import { SurfaceElement } from 'a2ui-surface';
    const props = signal({});
    const inputs = Object.keys(SurfaceElement.properties).filter((name) => name !== 'strict');
    const outputs = '${NAMES.map((name) => `(a2ui${capital(name)})="${name === 'action' ? '$event.preventDefault();' : ''} hear(\\'${name}\\', $event)"`).join(' ')}';
    const template = '<a2ui-surface strict ' + inputs.map((name) => '[' + name + ']="props().' + name + '"').join(' ') + outputs + '/>';
    const App = Component({ selector: 'main', imports: [A2uiSurface], template })(class { props = props; hear = hear });
    const started = bootstrapApplication(App);
    window.show = async (next) => (props.set(next), (await started).whenStable());`,
};

for (const [name, contents] of Object.entries(APPS)) {
  test(`${name} passes on every property and event`, async (t) => {
    const [{ text }] = buildSync({
      stdin: { contents, resolveDir: fileURLToPath(new URL('../..', import.meta.url)) },
      alias: { vue: 'vue/dist/vue.esm-bundler.js' },
      bundle: true,
      write: false,
    }).outputFiles;
    const page = await open(t, '', {
      head: '<script>heard = []; hear = (name, event) => { heard.push([name, event.type]) }</script><script defer src="/app.js"></script>',
      routes: (app) => app.get('/app.js', (_, response) => response.type('js').send(text)),
    });

    const { sent, arrived, afterwards, heard, cancelled } = await page.evaluate(async (types) => {
      const declared = Object.entries(customElements.get('a2ui-surface').properties);
      const sent = Object.fromEntries(
        declared.map(([name, { type }]) => [name, type === Boolean || (type === Object ? { [name]: 1 } : `/${name}`)]),
      );
      const special = { fetch: () => {}, connection: { connect() {}, send() {} } };
      await window.show({ ...sent, ...special });
      const element = document.querySelector('a2ui-surface');
      const read = () => Object.fromEntries(declared.map(([name]) => [name, element[name]]));
      const arrived = read();
      for (const name in special) if (arrived[name] === special[name]) arrived[name] = sent[name];
      await window.show({});
      await element.updateComplete;
      const afterwards = Object.keys(sent).filter((name) => read()[name]);
      window.heard.length = 0;
      const cancelled = types.filter((type) => !element.dispatchEvent(new CustomEvent(type, { cancelable: true })));
      return { sent, arrived, afterwards, heard: window.heard, cancelled };
    }, Object.values(EVENTS));

    assert.deepEqual(arrived, sent);
    assert.deepEqual(afterwards, ['strict']);
    assert.deepEqual(heard, Object.entries(EVENTS));
    assert.deepEqual([cancelled, page.errors], [['a2ui-action'], []]);
  });
}
