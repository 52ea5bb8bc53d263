/** An MCP Apps host made of the official client and `AppBridge`. It knows nothing of A2UI. */
import { build } from 'esbuild';
import { open } from './browser.js';

/** The policy that the MCP Apps specification gives an app that declares none. */
const DEFAULT_POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

const HOST = `
  import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
  import { AppBridge, getToolUiResourceUri, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

  const client = new Client({ name: 'host', version: '1' });
  const connected = client.connect(new StreamableHTTPClientTransport(new URL('/mcp', location.href)));
  window.heard = { links: [], messages: [], context: [] };

  window.callAsModel = async (name, args, hostContext) => {
    await connected;
    const { tools } = await client.listTools();
    const tool = tools.find((each) => each.name === name);
    const { contents } = await client.readResource({ uri: getToolUiResourceUri(tool) });
    await fetch('/view', { method: 'PUT', body: contents[0].text });

    const frame = Object.assign(document.createElement('iframe'), { width: '100%', height: 50, sandbox: 'allow-scripts' });
    frame.style.cssText = 'display: block; border: 0; color-scheme: ' + (hostContext?.theme ?? 'light');
    document.querySelector('main').replaceChildren(frame);
    const capabilities = { openLinks: {}, serverTools: {}, updateModelContext: { text: {} }, message: { text: {} } };
    const options = { hostContext: { toolInfo: { tool }, ...hostContext } };
    const bridge = (window.bridge = new AppBridge(client, { name: 'host', version: '1' }, capabilities, options));
    bridge.onsizechange = ({ height }) => (frame.height = height);
    bridge.onopenlink = async ({ url }) => (heard.links.push(url), {});
    bridge.onmessage = async ({ content }) => (heard.messages.push(content[0].text), {});
    bridge.onupdatemodelcontext = async ({ content }) => (heard.context.push(content[0].text), {});
    const initialized = new Promise((resolve, reject) => {
      bridge.oninitialized = resolve;
      setTimeout(() => reject(new Error('The view never started.')), 60_000);
    });
    await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
    frame.src = '/view';
    await initialized;

    await bridge.sendToolInput({ arguments: args });
    const result = await client.callTool({ name, arguments: args });
    await bridge.sendToolResult(result);
    return { result, tools, mimeType: contents[0].mimeType };
  };`;

let bundle;

/** Opens the host over `mcp`, a Node listener. `page.app` is the view, and `page.faults` what its policy refused. */
export async function openHost(t, mcp, options) {
  bundle ??= build({
    stdin: { contents: HOST, resolveDir: import.meta.dirname },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const script = (await bundle).outputFiles[0].text;
  let view = '';
  const page = await open(t, '', {
    ...options,
    head: '<script type="module" src="/host.js"></script>',
    routes(app) {
      app.use('/mcp', mcp);
      app.get('/host.js', (_, response) => response.type('js').send(script));
      app.get('/view', (_, response) => response.set('Content-Security-Policy', DEFAULT_POLICY).send(view));
      app.put('/view', async (request, response) => {
        view = Buffer.concat(await request.toArray()).toString();
        response.end();
      });
    },
  });
  const faults = [];
  page.on(
    'console',
    (message) => /Content Security Policy|sandbox/.test(message.text()) && faults.push(message.text()),
  );
  return Object.assign(page, {
    faults,
    app: page.frameLocator('iframe'),
    heard: (name) => page.evaluate((name) => window.heard[name], name),
    callAsModel: (name, args = {}, hostContext = {}) =>
      page.evaluate((given) => window.callAsModel(...given), [name, args, hostContext]),
  });
}
