import { css, html, nothing } from 'lit';
import type { VideoProps } from '../catalog.generated.js';
import { ICONS } from '../icons.generated.js';
import { glyph } from './glyph.js';
import { MediaElement } from './media.js';

/**
 * A video with the browser's controls. Its poster shows only if the media policy allows the poster's own URL.
 *
 * @tag a2s-video
 * @csspart media - The native player.
 * @csspart placeholder - Stands in while the video is blocked or broken.
 */
export class VideoElement extends MediaElement<VideoProps> {
  static parts = ['media', 'placeholder'];
  static override styles = [
    MediaElement.styles,
    css`
      :host {
        aspect-ratio: 16 / 9;
      }
      video {
        background: #000;
      }
    `,
  ];

  protected override render() {
    const { url, posterUrl, '@accessibility': { label, description } = {} } = this.props;
    const { services, gate } = this;
    return gate.render(services, url, {
      kind: 'video',
      label,
      symbol: glyph(ICONS.play),
      draw: (src, onError) => html`<video part="media" controls playsinline preload="metadata"
        aria-label=${label || services.strings.video} aria-description=${description || nothing}
        poster=${gate.source(services, posterUrl) ?? nothing} src=${src} @error=${onError}></video>`,
    });
  }
}
