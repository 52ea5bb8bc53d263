import type { PropertyValues } from 'lit';
import { AppElement, decodeHtml } from '../../src/apps/app-element.js';
import type { AppView } from '../../src/apps/app-host.js';
import { isAllowed } from '../../src/apps/grants.js';
import type { WebAppFrameSrcdocProps, WebAppFrameUrlProps } from './catalog.generated.js';
import { FrameHost, type FrameProps } from './frame-host.js';

abstract class WebAppFrame<Props extends FrameProps> extends AppElement<Props> {
  #givenHeight?: number;

  protected createHost(view: AppView<Props>) {
    return new FrameHost(view);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { height } = this.props;
    if (height !== undefined && height !== this.#givenHeight) this.resize(height);
    this.#givenHeight = height;
  }
}

/**
 * An app whose HTML the agent sends. It has no network.
 *
 * @tag a2f-web-app-frame-srcdoc
 * @csspart frame - The app's frame.
 * @csspart notice - Shown in place of an app that is not running.
 * @csspart notice-button - Starts it again.
 */
export class WebAppFrameSrcdoc extends WebAppFrame<WebAppFrameSrcdocProps> {
  protected source(): [string] {
    return [this.props.htmlContent];
  }

  protected content() {
    return { html: decodeHtml(this.props.htmlContent) };
  }
}

/**
 * An app at an address whose origin is in `app-origins`.
 *
 * @tag a2f-web-app-frame-url
 * @csspart frame - The app's frame.
 * @csspart notice - Shown in place of an app that is not running.
 * @csspart notice-button - Starts it again.
 */
export class WebAppFrameUrl extends WebAppFrame<WebAppFrameUrlProps> {
  protected source(): [string] {
    return [this.props.url];
  }

  protected content(allowedOrigins: string[]) {
    const address = this.services.link(this.props.url);
    if (!address?.startsWith('http')) throw new Error('The "url" of an app must be an http or https address.');
    const url = new URL(address);
    if (!isAllowed(url.origin, allowedOrigins)) throw new Error(`The "app-origins" attribute lacks ${url.origin}.`);
    // The app may check whose page it is in.
    url.searchParams.set('origin', location.origin);
    return { url: url.href };
  }
}
