/** The script of `embed.html`: the widget and its bundled catalogs, as an MCP App. */
import { App } from '@modelcontextprotocol/ext-apps';
import '../script.js';
import '../locales/index.js';
import '../../catalogs/extended/index.js';
import '../../catalogs/hours/index.js';
import { RENDERER_VERSION } from '../core.js';
import { HostConnection } from './host-connection.js';
import { makeRoomForDialogs } from './host-look.js';

const app = new App({ name: 'a2ui-surface', version: RENDERER_VERSION }, { availableDisplayModes: ['inline'] });
const surface = document.createElement('a2ui-surface');

app.onteardown = () => {
  surface.remove();
  return {};
};
surface.addEventListener('a2ui-navigate', (event) => {
  event.preventDefault();
  void app.openLink({ url: event.detail.url });
});
makeRoomForDialogs();

surface.connection = new HostConnection(app);
document.body.append(surface);
