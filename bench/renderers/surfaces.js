/** Gives each of a processor's surfaces a box on the page. `draw` fills it, and may return a way to empty it. */
export function drive(processor, draw) {
  const created = [];
  const removers = new Map();
  processor.onSurfaceCreated((surface) => created.push(surface));
  processor.onSurfaceDeleted((id) => removers.get(id)());
  window.renderer = (messages) => {
    processor.processMessages(messages);
    for (const surface of created.splice(0)) {
      const box = document.querySelector('main').appendChild(document.createElement('div'));
      const drawn = draw(surface, box);
      removers.set(surface.id, () => (drawn?.unmount?.(), box.remove()));
    }
  };
}
