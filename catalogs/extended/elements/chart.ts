import { html, nothing } from 'lit';
import { CatalogElement, defineElement, fill, focusStyles, Lazy } from '../../../src/catalog-api.js';
import type { ChartProps, TableProps } from '../catalog.generated.js';
import { chartData, drawnSeries, type ChartData } from '../chart/data.js';
import type { Look } from '../chart/look.js';
import { markAt, PALETTE_SIZE } from '../chart/marks.js';
import type { Plot } from '../chart/plot.js';
import { chartStyles } from '../chart/styles.js';
import { CHART_WORDS } from '../chart/words.js';
import { formatter } from '../formats.js';
import { toRecords } from '../records.js';
import { word } from '../words.js';
import { blockStyles } from './shared.js';

const plotCode = new Lazy(() => import('../chart/plot.js'));
const tableCode = new Lazy(async () => defineElement('a2x-table', (await import('./table.js')).Table));

/** More values than this would hold up the page, so only the table shows them. */
const MOST_VALUES = 20_000;
/** How many of the values that are left out are named. */
const MOST_NAMED = 5;
const NO_DATA: ChartData = { labels: [], series: [], leftOut: [] };

const PROBES = ['text', 'muted', 'border', 'surface', ...Array.from({ length: PALETTE_SIZE }, (_, i) => `c${i}`)];

/**
 * A line, bar, area or pie chart, with the same data as a table.
 *
 * @tag a2x-chart
 * @csspart title - The title.
 * @csspart plot - The area that is drawn in.
 * @csspart legend - The list of series or slices.
 * @csspart note - What says that values are left out, or all zero.
 * @csspart toggle - What opens the table.
 * @cssprop --a2ui-chart-height - The height of the plot, 15em.
 * @cssprop --a2ui-chart-1 - The first series, by default the accent. The others are `--a2ui-chart-2` to `-8`.
 */
export class Chart extends CatalogElement<ChartProps> {
  static parts = ['title', 'plot', 'legend', 'note', 'toggle'];
  static namesItself = true;
  static override styles = [focusStyles, blockStyles, chartStyles];

  #data = NO_DATA;
  #tooMany = false;
  #tableOpen = false;
  #plot?: Plot;
  #frame = 0;
  #redraw = () => this.requestUpdate();

  override connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#destroy();
  }

  protected override willUpdate() {
    const { locale, words } = this.services;
    this.#tooMany = toRecords(this.props.data).length * drawnSeries(this.props).length > MOST_VALUES;
    this.#data = this.#tooMany ? NO_DATA : chartData(this.props, locale, words(CHART_WORDS).chartOther);
  }

  protected override render() {
    const { title, description, data, series, '@accessibility': accessibility } = this.props;
    const name = accessibility?.label || title || series.map(({ label }) => label).join(', ');
    const toggle = () =>
      html`<details ?open=${this.#tableOpen} @toggle=${this.#onToggle}><summary class="muted" part="toggle">${word(this.services, 'showData')}</summary>${this.#tableOpen ? this.#renderTable(name) : nothing}</details>`;
    return html`${title ? html`<div class="title" part="title"><bdi>${title}</bdi></div>` : nothing}
      ${description ? html`<div class="note muted"><bdi>${description}</bdi></div>` : nothing}
      ${this.#tooMany ? this.#renderTable(name) : [this.#renderPlot(name), toRecords(data).length ? toggle() : nothing]}
      <div class="probes" @transitionend=${this.#schedule}>${PROBES.map((probe) => html`<span class=${probe}></span>`)}</div>`;
  }

  #renderPlot(name: string) {
    const { services, props } = this;
    const { series, leftOut } = this.#data;
    const words = services.words(CHART_WORDS);
    const values = series.flatMap((each) => each.values).filter((value) => value !== null);
    const allZero = values.length > 0 && values.every((value) => value === 0);
    const drawable = values.length > 0 && !(allZero && props.variant === 'pie');
    const more = leftOut.length > MOST_NAMED ? ` +${leftOut.length - MOST_NAMED}` : '';
    const notes = [
      drawable && allZero && words.chartAllZero,
      leftOut.length && fill(words.chartLeftOut, { values: leftOut.slice(0, MOST_NAMED).join(', ') + more }),
    ].filter(Boolean);
    const picture = drawable
      ? html`<canvas role="img" aria-label="${word(services, 'chart')}: ${name}" aria-description=${props['@accessibility']?.description || nothing}></canvas>`
      : html`<div class="empty muted">${allZero ? words.chartAllZero : word(services, 'noData')}</div>`;
    return html`<div class="plot" part="plot">${picture}</div>${drawable ? this.#renderLegend() : nothing}
      ${notes.map((note) => html`<div class="note muted" part="note"><bdi>${note}</bdi></div>`)}`;
  }

  #renderLegend() {
    const { variant, title } = this.props;
    const { labels, series } = this.#data;
    const pie = variant === 'pie';
    if (!pie && series.length === 1 && title) return nothing;
    const format = formatter(this.props, this.services.locale);
    const item = (index: number, content: unknown) => {
      const { hue, texture, shape } = markAt(index);
      const mark =
        pie || variant === 'bar'
          ? html`<span class="swatch c${hue} ${texture}"></span>`
          : html`<span class="stroke c${hue} ${texture}"><span class="swatch ${shape}"></span></span>`;
      return html`<li>${mark}${content}</li>`;
    };
    const slice = (value: number | null, index: number) =>
      value === null ? nothing : item(index, html`${labels[index]} <span class="muted">${format(value)}</span>`);
    const items = pie ? series[0].values.map(slice) : series.map(({ label }, index) => item(index, label));
    return html`<ul class="legend" part="legend">${items}</ul>`;
  }

  #renderTable(label: string) {
    if (!this.services.need(tableCode, this.#redraw)) return nothing;
    const { data, labelKey, series, format, currency } = this.props;
    const columns: TableProps['columns'] = [
      { key: labelKey, label: word(this.services, 'category'), format: this.#data.dates && 'date' },
      ...series.map((each) => ({ ...each, format, currency })),
    ];
    return html`<a2x-table .props=${{ rows: data, columns, sortable: true, '@accessibility': { label } }}></a2x-table>`;
  }

  #onToggle(event: Event) {
    this.#tableOpen = (event.target as HTMLDetailsElement).open;
    this.requestUpdate();
  }

  protected override updated() {
    this.#schedule();
  }

  /** The first drawing is at once. However many updates follow, the canvas is drawn once a frame. */
  #schedule() {
    if (!this.#plot) return this.#draw();
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const canvas = this.renderRoot.querySelector('canvas');
    if (!canvas || !this.isConnected) return this.#destroy();
    const code = this.services.need(plotCode, this.#redraw);
    this.#plot = code?.drawPlot(canvas, this.#plot, this.props, this.#data, this.#look());
  }

  #look(): Look {
    const styles = [...this.renderRoot.querySelector('.probes')!.children].map((probe) => getComputedStyle(probe));
    const [text, muted, border, surface, ...palette] = styles.map(({ color }) => color);
    const [{ fontFamily, fontSize, direction }] = styles;
    const font = { family: fontFamily, size: parseFloat(fontSize) };
    return { text, muted, border, surface, palette, font, rtl: direction === 'rtl', locale: this.services.locale };
  }

  #destroy() {
    this.#plot?.destroy();
    this.#plot = undefined;
  }
}
