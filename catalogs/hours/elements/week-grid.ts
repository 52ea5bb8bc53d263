import { css, html, nothing } from 'lit';
import { buttonStyles, CatalogElement, focusStyles, theme } from '../../../src/catalog-api.js';
import type { WeekGridProps } from '../catalog.generated.js';
import { readEntries, sum, weekTitle } from '../figures.js';
import { cardStyles, pillStyles } from './styles.js';

/** A Monday to a Friday, for their names. */
const WEEKDAYS = [1, 2, 3, 4, 5].map((day) => new Date(2024, 0, day));

/**
 * One week of hours by project and weekday, with totals.
 *
 * @tag hours-week-grid
 * @csspart title - The week's name.
 * @csspart status - The pill that says whether it is approved.
 * @csspart grid - The table.
 * @csspart approve - The approve button.
 */
export class WeekGrid extends CatalogElement<WeekGridProps> {
  static parts = ['title', 'status', 'grid', 'approve'];
  static override styles = [
    cardStyles,
    pillStyles,
    focusStyles,
    buttonStyles,
    css`
      :host { width: 100%; }
      .scroller {
        container-type: inline-size;
        margin-top: 0.5em;
        overflow-x: auto;
      }
      table {
        width: 100%;
        border-collapse: collapse;
        overflow-wrap: normal;
      }
      th, td {
        padding: 0.5em 0;
        padding-inline-start: 0.75em;
        font-weight: 400;
        text-align: end;
      }
      th:first-child {
        padding-inline-start: 0;
        text-align: start;
      }
      tbody tr, tfoot tr { border-top: 1px solid ${theme.border}; }
      tfoot :is(th, td), td:last-child { font-weight: 600; }
      td { width: 11.5%; }
      .zero { color: ${theme.muted}; }
      .button { margin-top: ${theme.space}; }
      @container (width < 24em) {
        table { font-size: 0.867em; }
        th, td { padding-inline-start: 0.5em; }
      }
    `,
  ];

  #busy = false;

  protected override render() {
    const { week, entries, approved, onApprove } = this.props;
    const { locale } = this.services;
    const rows = readEntries(entries);
    const totals = WEEKDAYS.map((_, day) => sum(rows.map(({ hours }) => hours[day])));
    const cell = (hours: number) => html`<td class=${hours ? '' : 'zero'}>${hours.toLocaleString(locale)}</td>`;
    const row = (name: string, hours: number[]) =>
      html`<tr><th scope="row">${name}</th>${[...hours, sum(hours)].map(cell)}</tr>`;
    const days = WEEKDAYS.map((day) => day.toLocaleDateString(locale, { weekday: 'short' }));
    return html`
      <div class="line">
        <div class="title" part="title" id="title" tabindex="-1">${weekTitle(week)}</div>
        <span class="pill ${approved ? 'ok' : ''}" part="status" role="status">${approved ? 'Approved' : 'Not approved'}</span>
      </div>
      <div class="scroller" role="group" aria-labelledby="title" tabindex="0">
        <table part="grid" aria-labelledby="title">
          <thead class="muted"><tr>${['Project', ...days, 'Total'].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
          <tbody>${rows.map(({ project, hours }) => row(project, hours))}</tbody>
          <tfoot>${row('Total', totals)}</tfoot>
        </table>
      </div>
      ${
        onApprove && !approved
          ? html`<button type="button" class="button primary" part="approve" aria-busy=${this.#busy} @click=${this.#approve}>
            ${this.#busy ? html`<span class="spinner"></span>` : nothing}Approve week</button>`
          : nothing
      }
    `;
  }

  protected override willUpdate() {
    // The button is about to go, and focus must not go with it.
    if (this.props.approved && this.shadowRoot!.activeElement?.localName === 'button')
      this.shadowRoot!.getElementById('title')!.focus();
  }

  async #approve() {
    if (this.#busy) return;
    this.#busy = true;
    this.requestUpdate();
    await this.props.onApprove!();
    this.#busy = false;
    this.requestUpdate();
  }
}
