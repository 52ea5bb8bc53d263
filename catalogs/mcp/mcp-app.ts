import { AppElement, decodeHtml } from '../../src/apps/app-element.js';
import type { AppView } from '../../src/apps/app-host.js';
import { grant } from '../../src/apps/grants.js';
import { BridgeHost } from './bridge-host.js';
import type { McpAppProps } from './catalog.generated.js';

/**
 * An MCP App.
 *
 * @tag a2m-mcp-app
 * @csspart frame - The app's frame.
 * @csspart notice - Shown in place of an app that is not running.
 * @csspart notice-button - Starts it again.
 */
export class McpApp extends AppElement<McpAppProps> {
  protected override get label(): string {
    return this.props.title || super.label;
  }

  protected source(): [string, unknown] {
    return [this.props.htmlContent, this.props.csp];
  }

  protected content(allowedOrigins: string[]) {
    const { grants, refused } = grant(this.props.csp ?? {}, allowedOrigins);
    if (refused.length) this.warn(`The app asks for what the "app-origins" attribute lacks: ${refused.join(' ')}`);
    return { html: decodeHtml(this.props.htmlContent), grants };
  }

  protected createHost(view: AppView<McpAppProps>) {
    return new BridgeHost(view);
  }
}
