import { css, html, nothing } from 'lit';
import { CatalogElement, focusStyles, formatPercent, theme } from '../../../src/catalog-api.js';
import type { ProjectBudgetCardProps } from '../catalog.generated.js';
import { budgetState, STATUS } from '../figures.js';
import { cardStyles, pillStyles } from './styles.js';

/**
 * A project's hours against its budget.
 *
 * @tag hours-project-budget-card
 * @csspart title - The project's name.
 * @csspart status - The pill that says how the budget stands.
 * @csspart bar - The used share of the budget.
 */
export class ProjectBudgetCard extends CatalogElement<ProjectBudgetCardProps> {
  static parts = ['title', 'status', 'bar'];
  static override styles = [
    cardStyles,
    pillStyles,
    focusStyles,
    css`
      button {
        padding: 0;
        border: 0;
        background: none;
        color: inherit;
        font: inherit;
        text-align: start;
        cursor: pointer;
      }
      /* The whole card is the button's target. */
      button::after {
        content: '';
        position: absolute;
        inset: -1px;
        border: 1px solid transparent;
        border-radius: calc(${theme.radius} * 1.75);
      }
      button:hover::after { border-color: ${theme.accentText}; }
      button:focus-visible { outline: 0; }
      button:focus-visible::after { outline: 2px solid ${theme.accentText}; }
      .track {
        margin-block: ${theme.space} 0.5em;
        overflow: hidden;
        border-radius: 1em;
        outline: 1px solid transparent;
        background: ${theme.fill};
      }
      .bar {
        border-top: 0.5em solid oklch(from var(--tone) max(l, 0.6) calc(c * 1.15) h);
        border-radius: inherit;
      }
      @media (prefers-reduced-motion: no-preference) {
        .bar { transition: width 0.3s; }
      }
    `,
  ];

  protected override render() {
    const { project, client, hoursUsed = 0, budgetHours = 0, onSelect } = this.props;
    const { locale } = this.services;
    const { share, tone, filled } = budgetState(hoursUsed, budgetHours);
    return html`<div class=${tone}>
      <div class="line">
        <div>
          <div class="title" part="title">${onSelect ? html`<button type="button" @click=${onSelect}>${project}</button>` : project}</div>
          ${client ? html`<div class="muted">${client}</div>` : nothing}
        </div>
        <span class="pill" part="status">${STATUS[tone]}</span>
      </div>
      <div class="track"><div class="bar" part="bar" .style=${`width:${filled * 100}%`}></div></div>
      <div class="line muted">
        <bdi>${hoursUsed.toLocaleString(locale)} of ${budgetHours.toLocaleString(locale)} hours</bdi>
        <span>${share === undefined ? nothing : formatPercent(share, locale)}</span>
      </div>
    </div>`;
  }
}
