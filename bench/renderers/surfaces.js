/** Gives each of a processor's surfaces a box on the page, which `draw` fills after the messages that created it. */
export function drive(processor, draw) {
  const created = [];
  processor.onSurfaceCreated((surface) => created.push(surface));
  window.renderer = (messages) => {
    processor.processMessages(messages);
    for (const surface of created.splice(0))
      draw(surface, document.querySelector('main').appendChild(document.createElement('div')));
  };
}
