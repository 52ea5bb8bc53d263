/** The module tag has no add-on scripts. It fetches the inspector for the first one that the page has. */
async function loadThroughTag(name) {
  if (name !== 'inspector') return;
  const inspector = document.body.appendChild(document.createElement('a2ui-inspector'));
  await customElements.whenDefined('a2ui-inspector');
  inspector.remove();
}

/** Loads an add-on into an element test. */
export const load = (name) => (A2UI.load ? loadThroughTag(name) : loadScript(name));

const loadScript = (name) =>
  new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(document.createElement('script'), { src: `/dist/a2ui-${name}.min.js`, onload, onerror }),
    ),
  );
