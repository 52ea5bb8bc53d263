import { css, html, nothing, type CSSResultGroup } from 'lit';
import type { FailedCheck } from '../catalog/types.js';
import { replaceMessage } from '../i18n/check-messages.js';
import { CatalogElement } from '../render/catalog-element.js';
import { focusStyles } from '../theme/controls.js';
import { theme } from '../theme/theme.js';

const NONE: FailedCheck[] = [];
const ONCE = { once: true, capture: true };

/** A control with checks. Their messages stay out of sight until the user has had a turn. */
export class CheckedElement<Props> extends CatalogElement<Props> {
  static namesItself = true;
  static override styles: CSSResultGroup = [
    focusStyles,
    css`
      .message {
        margin-top: 0.375em;
        color: ${theme.muted};
        font-size: 0.867em;
      }
      .error {
        color: ${theme.danger};
      }
      .warning {
        color: ${theme.warning};
      }
    `,
  ];

  protected touched = false;
  #announced = '';

  /** Shows the messages of failing checks from now on. */
  reveal(): void {
    if (this.touched) return;
    this.touched = true;
    this.requestUpdate();
  }

  override focus(options?: FocusOptions): void {
    const find = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector);
    (find('[type=radio]:checked') ?? find('[part~=control], button'))?.focus(options);
  }

  /** A message that appeared in the middle of a click would move its target away from the pointer. */
  protected revealAfterClick(): void {
    const later = () => setTimeout(() => this.reveal());
    // Firefox sets :active only after focus has moved.
    setTimeout(() => (document.body.matches(':active') ? addEventListener('mouseup', later, ONCE) : this.reveal()));
  }

  protected get failures(): FailedCheck[] {
    return this.props['@checks'] ?? NONE;
  }

  protected get failing(): boolean {
    return this.failures.some(({ severity }) => severity === 'error');
  }

  /** What a check says if it has no message. */
  protected fallback: 'invalid' | 'incomplete' = 'invalid';

  #text({ message }: FailedCheck): string {
    const { strings } = this.services;
    return replaceMessage(strings, message) || strings[this.fallback];
  }

  /** The control's `aria-describedby`. */
  protected describedBy(shown = this.touched) {
    return (shown && this.failures.length) || this.props['@accessibility']?.description ? 'notes' : nothing;
  }

  /** What describes the control. Unless `always`, failures are left out until they are revealed. */
  protected renderNotes(always = false) {
    const description = this.props['@accessibility']?.description;
    const failures = this.touched || always ? this.failures : NONE;
    const shown = this.touched && failures.length > 0;
    const text = (failure: FailedCheck) => this.#text(failure);

    const news = shown ? failures.map(text).join(' ') : '';
    if (news && news !== this.#announced) this.services.announce(news);
    this.#announced = news;

    if (!description && !failures.length) return nothing;
    const messages = failures.map(
      (failure) =>
        html`<div class="message ${failure.severity}" part="message ${failure.severity}">${text(failure)}</div>`,
    );
    return html`<div id="notes" ?hidden=${!shown}>${description ? html`<span class="hidden">${description}</span>` : nothing}${messages}</div>`;
  }
}
