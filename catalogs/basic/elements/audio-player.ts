import { css, html, nothing } from 'lit';
import { fieldStyles } from '../../../src/catalog-api.js';
import type { AudioPlayerProps } from '../catalog.generated.js';
import { ICONS } from '../icons.generated.js';
import { glyph } from './glyph.js';
import { MediaElement } from './media.js';

/**
 * Sound with the browser's controls.
 *
 * @tag a2s-audio-player
 * @csspart label - The description.
 * @csspart media - The native player.
 * @csspart placeholder - Stands in while the sound is blocked or broken.
 */
export class AudioPlayerElement extends MediaElement<AudioPlayerProps> {
  static parts = ['label', 'media', 'placeholder'];
  static override styles = [
    MediaElement.styles,
    fieldStyles,
    css`
      :host {
        display: block;
      }
      audio,
      .placeholder {
        display: flex;
        position: static;
        flex-flow: row;
        width: 100%;
        height: 44px;
      }
    `,
  ];

  protected override render() {
    const { url, description, '@accessibility': accessibility } = this.props;
    const { services } = this;
    const label = accessibility?.label || description;
    return [
      description ? html`<span class="label" part="label">${description}</span>` : nothing,
      this.gate.render(services, url, {
        kind: 'audio',
        label: accessibility?.label,
        symbol: glyph(ICONS.volumeUp),
        draw: (src, onError) => html`<audio part="media" controls preload="metadata"
          aria-label=${label || services.strings.audio} aria-description=${accessibility?.description || nothing}
          src=${src} @error=${onError}></audio>`,
      }),
    ];
  }
}
