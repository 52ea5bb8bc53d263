import '../lib/action-log.js';
import { load } from '../lib/load.js';

const [message, seatMap] = await Promise.all([
  load('seats.json').then((response) => response.json()),
  load('seat-map.html').then((response) => response.text()),
]);

message.createSurface.components.find(({ id }) => id === 'map').htmlContent = seatMap;
document.querySelector('a2ui-surface').push(message);
