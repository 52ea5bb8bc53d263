import { css, html, nothing, type PropertyValues } from 'lit';
import { buttonStyles, CatalogElement, focusStyles, theme } from '../../../src/catalog-api.js';
import type { ModalProps } from '../catalog.generated.js';
import { ICONS } from '../icons.generated.js';
import { glyph, glyphStyles } from './glyph.js';

/** An element and its descendants, of those that match. */
const within = (element: Element | null, selector: string) =>
  element ? [element, ...element.querySelectorAll(selector)].filter((each) => each.matches(selector)) : [];

/**
 * Shows its trigger, which opens a dialog above the whole page. Escape, the close button and the backdrop close it.
 *
 * @tag a2s-modal
 * @csspart dialog - The native dialog. It has a `::backdrop`.
 * @csspart close - The close button.
 * @cssstate open - The dialog shows.
 */
export class ModalElement extends CatalogElement<ModalProps> {
  static namesItself = true;
  static parts = ['dialog', 'close'];
  static showsSlot = ({ trigger }: ModalProps, slot: string) => slot === trigger;
  static override styles = [
    focusStyles,
    buttonStyles,
    glyphStyles,
    css`
      :host {
        display: block;
        max-width: 100%;
      }
      [role='button'] {
        border-radius: ${theme.radius};
        cursor: pointer;
      }
      dialog {
        box-sizing: border-box;
        width: 32em;
        max-width: calc(100% - 24px);
        max-height: calc(100% - 24px);
        padding: 0;
        border: 1px solid ${theme.border};
        border-radius: calc(${theme.radius} * 1.75);
        background: ${theme.surface};
        box-shadow: 0 24px 64px -12px #0006;
        color: ${theme.text};
        text-align: start;
        overscroll-behavior: contain;
      }
      dialog::backdrop {
        background: #09090b88;
      }
      .content {
        padding: calc(${theme.space} * 2);
        padding-top: 2.75em;
      }
      .button.borderless {
        position: absolute;
        inset-block-start: 0.5em;
        inset-inline-end: 0.5em;
        min-height: 0;
        padding: 0.25em;
        color: ${theme.muted};
      }
      @media (prefers-reduced-motion: no-preference) {
        dialog {
          animation: rise 0.15s ease-out;
        }
      }
      @keyframes rise {
        from {
          translate: 0 8px;
        }
      }
    `,
  ];

  #title = '';
  #pressedBackdrop = false;

  get #dialog() {
    return this.renderRoot.querySelector('dialog')!;
  }

  #child(slot: string) {
    return this.querySelector(`:scope > [slot="${slot}"]`);
  }

  override connectedCallback() {
    super.connectedCallback();
    // A dialog that was moved is still open, but no longer modal.
    if (!this.hasUpdated || !this.#dialog.open) return;
    this.#dialog.removeAttribute('open');
    this.#dialog.showModal();
  }

  protected override render() {
    const { trigger, content, '@accessibility': { label, description } = {} } = this.props;
    const { strings } = this.services;
    // A trigger that is no Button needs the keyboard and the role of one.
    const child = this.#child(trigger);
    const plain = child && !within(child, 'a2s-button').length;
    const wordless = plain && !within(child, 'a2s-text').length;
    return html`<div role=${plain ? 'button' : nothing} tabindex=${plain ? 0 : nothing}
        aria-haspopup=${plain ? 'dialog' : nothing} aria-label=${wordless ? label || strings.open : nothing}
        @click=${this.#open} @keydown=${this.#onKeyDown}
      ><slot name=${trigger} @slotchange=${() => this.requestUpdate()}></slot></div><dialog part="dialog"
        aria-label=${label || this.#title || strings.dialog} aria-description=${description || nothing}
        @pointerdown=${this.#onPointerDown} @click=${this.#onDialogClick} @close=${this.#onClose}
      ><button type="button" class="button borderless" part="close" aria-label=${strings.close}
        @click=${() => this.#dialog.close()}>${glyph(ICONS.close)}</button><div class="content"
      ><slot name=${content}></slot></div></dialog>`;
  }

  protected override updated(changed: PropertyValues) {
    const wasOpen = changed.get('props')?.['@view']?.dialog;
    if (changed.has('props') && !wasOpen && this.#wasLeftOpen) requestAnimationFrame(() => this.#reopen());
  }

  /** The user had it open before a reload, or in an element that is gone. */
  get #wasLeftOpen(): boolean {
    return this.props['@view']?.dialog === true && !this.#dialog.open;
  }

  /** A dialog that can't be seen, as in a closed chat, would only lock the page. */
  #reopen() {
    if (!this.#wasLeftOpen) return;
    if (this.checkVisibility({ visibilityProperty: true })) this.#open();
    else this.#noteState();
  }

  #noteState() {
    const { open } = this.#dialog;
    this.setState('open', open);
    this.write('@view', { dialog: open });
  }

  #open() {
    const roots = (slot: string) => within(this.#child(slot), 'a2s-text').map((text) => text.shadowRoot);
    const heading = roots(this.props.content)
      .map((root) => root?.querySelector('[part=heading]'))
      .find(Boolean);
    this.#title = (heading ?? roots(this.props.trigger)[0])?.textContent?.trim() ?? '';
    this.requestUpdate();
    // The name must be there when the dialog is announced.
    this.performUpdate();
    this.#dialog.showModal();
    this.#noteState();
  }

  #onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || (event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    this.#open();
  }

  /** A drag that selects text may end on the backdrop, and must not close the dialog. */
  #onPointerDown(event: Event) {
    this.#pressedBackdrop = event.target === this.#dialog;
  }

  #onDialogClick(event: Event) {
    if (this.#pressedBackdrop && event.target === this.#dialog) this.#dialog.close();
  }

  #onClose() {
    this.#noteState();
    for (const player of within(this.#child(this.props.content), 'a2s-video, a2s-audio-player'))
      player.shadowRoot?.querySelector<HTMLMediaElement>('video, audio')?.pause();
  }
}
