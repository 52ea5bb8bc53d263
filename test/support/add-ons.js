/** Loads an add-on's built script into an element test. */
export const load = (name) =>
  new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(document.createElement('script'), { src: `/dist/a2ui-${name}.min.js`, onload, onerror }),
    ),
  );

/** Waits until layout and scrolling have followed a change. */
export async function frames() {
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
}
