import { css, html, nothing } from 'lit';
import { CatalogElement, fill, focusStyles, theme } from '../../../src/catalog-api.js';
import type { StepsProps } from '../catalog.generated.js';
import { FORM_WORDS } from '../form-words.js';
import { currentIndex } from '../steps.js';
import { blockStyles } from './shared.js';

const TICK = html`<svg viewBox="0 0 24 24"><path d="m6.5 12.5 3.5 3.5 7.5-8"></path></svg>`;

/**
 * Where the user is in a wizard, or how far something has come on a timeline. It shows the current step's child.
 *
 * @tag a2x-steps
 * @csspart step - A step.
 * @csspart done - A step before the current one.
 * @csspart current - The current step.
 * @csspart marker - A step's number or tick.
 * @csspart label - A step's name.
 * @csspart description - The text below that.
 * @csspart panel - The box around the current step's child.
 */
export class Steps extends CatalogElement<StepsProps> {
  static parts = ['step', 'done', 'current', 'marker', 'label', 'description', 'panel'];
  static showsSlot = (props: StepsProps, slot: string) => slot === props.steps.at(currentIndex(props))?.child;
  static override styles = [
    blockStyles,
    focusStyles,
    css`
      ol {
        display: flex;
        /* Steps move to another line before their words break. */
        flex-wrap: wrap;
        gap: 0.5em;
        overflow-wrap: break-word;
        outline: none;
        margin: 0;
        padding: 0;
        list-style: none;
      }
      li {
        position: relative;
        display: grid;
        flex: 1 1 0;
        grid-template-columns: auto 1fr;
        gap: 0.25em 0.5em;
        align-content: start;
        max-width: 100%;
        color: ${theme.muted};
      }
      li:not(:last-child)::after {
        content: '';
        grid-area: 1 / 2;
        align-self: center;
        border: solid ${theme.border};
        border-width: 2px 0 0;
      }
      li.done:not(:last-child)::after { border-color: ${theme.accentText}; }
      .marker {
        display: grid;
        grid-area: 1 / 1;
        place-items: center;
        box-sizing: border-box;
        width: 2em;
        height: 2em;
        border: 2px solid ${theme.border};
        border-radius: 50%;
        font-size: 0.867em;
        font-weight: 600;
        line-height: 1;
      }
      .current .marker {
        border-color: ${theme.accentText};
        color: ${theme.accentText};
      }
      .done .marker {
        border-color: ${theme.accentText};
        background: ${theme.accent};
        color: ${theme.onAccent};
      }
      svg {
        width: 1.4em;
        fill: none;
        stroke: currentColor;
        stroke-width: 2.5;
        stroke-linecap: round;
        stroke-linejoin: round;
      }
      .words {
        grid-area: 2 / 1 / auto / -1;
        min-width: 0;
      }
      .label { font-size: 0.933em; }
      :is(.done, .current) .label { color: ${theme.text}; }
      .current .label { font-weight: 600; }
      .description { font-size: 0.867em; }

      .vertical {
        flex-flow: column;
        gap: 0.25em;
      }
      .vertical li {
        flex: none;
        grid-template-rows: auto 1fr;
        column-gap: 0.75em;
      }
      .vertical li:not(:last-child)::after {
        grid-area: 2 / 1;
        place-self: stretch center;
        min-height: 0.75em;
        border-width: 0 0 0 2px;
      }
      .vertical .words {
        grid-area: 1 / 2 / 3;
        padding-top: 0.15em;
      }
      .vertical li:not(:last-child) .words { padding-bottom: 0.5em; }

      [part='panel'] {
        margin-top: calc(${theme.space} * 4 / 3);
        outline: none;
      }
    `,
  ];

  #shown?: number;
  #hadFocus = false;

  protected override willUpdate() {
    this.#hadFocus = this.matches(':focus-within');
  }

  protected override render() {
    const { steps, direction } = this.props;
    const current = currentIndex(this.props);
    const words = this.services.words(FORM_WORDS);
    const items = steps.map(({ label, description }, index) => {
      const state = index < current ? 'done' : index === current ? 'current' : '';
      const marker = state === 'done' ? TICK : (index + 1).toLocaleString(this.services.locale);
      return html`<li class=${state} part="step ${state}" aria-current=${state === 'current' ? 'step' : nothing}>
        <span class="marker" part="marker" aria-hidden="true">${marker}</span>
        <div class="words">
          <div class="label" part="label">${label}</div>
          ${description ? html`<div class="description" part="description">${description}</div>` : nothing}
          ${state === 'done' ? html`<span class="hidden">${words.stepDone}</span>` : nothing}
        </div>
      </li>`;
    });
    const step = steps.at(current);
    const name = `${fill(words.stepOf, { n: current + 1, count: steps.length })}: ${step?.label}`;
    const panel =
      step?.child === undefined
        ? nothing
        : html`<div part="panel" role="group" tabindex="-1" aria-label=${name}><slot name=${step.child}></slot></div>`;
    return html`<ol class=${direction} tabindex="-1">${items}</ol>${panel}`;
  }

  /** Next hides itself, so the keyboard and screen readers go on from the start of the new step. */
  protected override updated() {
    const current = currentIndex(this.props);
    const hasMoved = current !== this.#shown;
    this.#shown = current;
    if (!hasMoved || !this.#hadFocus) return;
    const find = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector);
    (find('[part=panel]') ?? find('ol'))?.focus({ preventScroll: true });
    find('li.current')?.scrollIntoView({ block: 'nearest' });
  }
}
