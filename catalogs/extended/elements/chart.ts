import { html, nothing } from 'lit';
import { CatalogElement, focusStyles, toNumber, toText } from '../../../src/api.js';
import type { ChartProps, TableProps } from '../catalog.generated.js';
import { chartConfig, Plot, SHAPES, type ChartData, type Look } from '../chart/config.js';
import { chartStyles, PALETTE_SIZE } from '../chart/styles.js';
import { fieldReader, formatter, toRecords } from '../records.js';
import { word } from '../words.js';
import { blockStyles } from './shared.js';

/** More values than this would hold up the page, so only the table shows them. */
const MOST_VALUES = 20_000;
const MOST_IN_LEGEND = 24;

const PROBES = ['text', 'muted', 'border', 'surface', ...Array.from({ length: PALETTE_SIZE }, (_, i) => `c${i}`)];

/**
 * A line, bar, area or pie chart, with the same data as a table.
 *
 * @tag a2x-chart
 * @csspart title - The title.
 * @csspart plot - The area that is drawn in.
 * @csspart legend - The list of series or slices.
 * @csspart toggle - What opens the table.
 * @cssprop --a2ui-chart-height - The height of the plot, 15em.
 * @cssprop --a2ui-chart-1 - The first series, by default the accent. The others are `--a2ui-chart-2` to `-8`.
 */
export class Chart extends CatalogElement<ChartProps> {
  static parts = ['title', 'plot', 'legend', 'toggle'];
  static namesItself = true;
  static override styles = [focusStyles, blockStyles, chartStyles];

  #data: ChartData = { labels: [], series: [] };
  #tooMany = false;
  #tableOpen = false;
  #plot?: Plot;
  #frame = 0;

  override connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#destroy();
  }

  protected override willUpdate() {
    const { data, labelKey, series, variant } = this.props;
    const drawn = variant === 'pie' ? series.slice(0, 1) : series;
    this.#tooMany = toRecords(data).length * drawn.length > MOST_VALUES;
    const records = this.#tooMany ? [] : toRecords(data).filter((record) => record != null);
    this.#data = {
      labels: records.map(fieldReader(labelKey)).map(toText),
      series: drawn.map(({ key, label }) => ({
        label,
        values: records.map(fieldReader(key)).map((value) => {
          const number = toNumber(value) ?? null;
          // A pie would draw a negative value as a positive one.
          return variant === 'pie' && number! < 0 ? null : number;
        }),
      })),
    };
  }

  get #hasValues() {
    return this.#data.series.some(({ values }) => values.some((value) => value !== null));
  }

  protected override render() {
    const { title, description, series, '@accessibility': accessibility } = this.props;
    const { services } = this;
    const name = accessibility?.label || title || series.map(({ label }) => label).join(', ');
    const drawable = this.#hasValues;
    return html`${title ? html`<div class="title" part="title"><bdi>${title}</bdi></div>` : nothing}${description ? html`<div class="note muted"><bdi>${description}</bdi></div>` : nothing}
      <div class="plot" part="plot" ?hidden=${this.#tooMany}>${
        drawable
          ? html`<canvas role="img" aria-label="${word(services, 'chart')}: ${name}" aria-description=${accessibility?.description || nothing}></canvas>`
          : html`<div class="empty muted">${word(services, 'noData')}</div>`
      }</div>
      ${drawable ? this.#renderLegend() : nothing}
      ${
        this.#tooMany
          ? this.#renderTable(name)
          : toRecords(this.props.data).length
            ? html`<details ?open=${this.#tableOpen} @toggle=${this.#onToggle}><summary class="muted" part="toggle">${word(services, 'showData')}</summary>${this.#tableOpen ? this.#renderTable(name) : nothing}</details>`
            : nothing
      }
      <div class="probes" @transitionend=${this.#schedule}>${PROBES.map((probe) => html`<span class=${probe}></span>`)}</div>`;
  }

  #renderLegend() {
    const { variant, title } = this.props;
    const { labels, series } = this.#data;
    const format = formatter(this.props, this.services.locale);
    const entries =
      variant === 'pie'
        ? labels.map((label, i) => html`${label} <span class="muted">${format(series[0].values[i])}</span>`)
        : series.map(({ label }) => label);
    if (entries.length > MOST_IN_LEGEND || (variant !== 'pie' && entries.length === 1 && title)) return nothing;
    const shape = (i: number) => (variant === 'line' || variant === 'area' ? SHAPES[i % SHAPES.length] : '');
    return html`<ul class="legend" part="legend">${entries.map((entry, i) => html`<li><span class="swatch c${i % PALETTE_SIZE} ${shape(i)}"></span>${entry}</li>`)}</ul>`;
  }

  #renderTable(label: string) {
    const { data, labelKey, series, format, currency } = this.props;
    const columns: TableProps['columns'] = [
      { key: labelKey, label: word(this.services, 'category') },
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

  /** However many updates arrive, the canvas is drawn once a frame. */
  #schedule() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      const canvas = this.renderRoot.querySelector('canvas');
      if (!canvas || !this.isConnected) return this.#destroy();
      const config = chartConfig(this.props, this.#data, this.#look());
      const plot = this.#plot;
      if (plot?.canvas === canvas && 'type' in plot.config && plot.config.type === config.type) {
        Object.assign(plot, { data: config.data, options: config.options }).update();
      } else {
        this.#destroy();
        this.#plot = new Plot(canvas, config);
      }
    });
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
