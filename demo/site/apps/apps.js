import '../lib/action-log.js';

const read = (file) => fetch(new URL(file, import.meta.url));
const [message, seatMap] = await Promise.all([
  read('seats.json').then((response) => response.json()),
  read('seat-map.html').then((response) => response.text()),
]);

message.createSurface.components.find(({ id }) => id === 'map').htmlContent = seatMap;
document.querySelector('a2ui-surface').push(message);
