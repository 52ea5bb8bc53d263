import { html, nothing, render } from 'lit';
import { joinPage, type Expandable, type Session, type SurfaceEntry } from '../api.js';
import type { ChatWords } from './words.js';

/** What seats need from their chat. */
export interface SeatsHost {
  words(): ChatWords;
  /** Whether the element's attributes let it show that surface. */
  admits(surfaceId: string): boolean;
  /** Whether that surface is drawn has changed. */
  refresh(surfaceId: string): void;
  drawNow(): void;
}

interface Seat {
  entry: SurfaceEntry;
  row: HTMLElement;
  /** Holds what shows in place of the surface. */
  standIn: HTMLElement;
  drawn: boolean;
}

/** Of the surfaces that come at once, this many are drawn at a time, the newest first. */
const AT_ONCE = 3;
/** Earlier ones follow while there are fewer elements than this. */
const FEW_ELEMENTS = 600;
/** Past this part of the limit on elements, those that are out of sight are put away. */
const MANY_ELEMENTS = 0.2;
/** Up to this part of it, they all come back to be printed or searched. */
const MOST_ELEMENTS = 0.8;

/** The places of a chat's surfaces. In a long conversation only some are drawn, and the rest when the reader comes. */
export class Seats implements Expandable {
  #session: Session;
  #host: SeatsHost;
  #seats = new Map<string, Seat>();
  #byRow = new WeakMap<Element, Seat>();
  /** In order of waking. */
  #awake = new Set<Seat>();
  /** Those that came in a burst and have never been drawn, oldest first. */
  #postponed = new Set<Seat>();
  /** Nothing is put away until the printing is over, or after a search until another surface comes. */
  #held = false;

  constructor(session: Session, host: SeatsHost) {
    this.#session = session;
    this.#host = host;
    joinPage(this);
  }

  get anyAsleep(): boolean {
    return this.#awake.size < this.#seats.size;
  }

  isAsleep(surfaceId: string): boolean {
    const seat = this.#seats.get(surfaceId);
    return !!seat && !this.#awake.has(seat);
  }

  /** Makes a row the place of a surface. */
  add(entry: SurfaceEntry, row: HTMLElement): void {
    const seat = { entry, row, standIn: row.appendChild(document.createElement('div')), drawn: false };
    Object.assign(seat.standIn, { className: 'stand-in', hidden: true });
    this.#byRow.set(row, seat);
    if (entry.retired) return this.#drawStandIn(seat);
    this.#held = false;
    this.#makeRoom();
    this.#seats.set(entry.surface, seat);
    this.#awake.add(seat);
    const undrawn = [...this.#awake].filter(({ drawn }) => !drawn);
    for (const older of undrawn.slice(0, -AT_ONCE)) {
      this.#sleep(older);
      this.#postponed.add(older);
    }
  }

  /** Its surface was deleted or retired. */
  release(row: HTMLElement): void {
    const seat = this.#byRow.get(row)!;
    if (this.#seats.get(seat.entry.surface) === seat) this.#seats.delete(seat.entry.surface);
    this.#awake.delete(seat);
    this.#postponed.delete(seat);
    row.style.minHeight = '';
    this.#drawStandIn(seat);
  }

  /** The row for a surface's box. */
  take(surfaceId: string): HTMLElement | undefined {
    const seat = this.#seats.get(surfaceId);
    if (seat) seat.drawn = true;
    return seat?.row;
  }

  /** Draws a surface that has been put away. */
  wake(row: Element): void {
    const seat = this.#byRow.get(row);
    if (!seat || this.#awake.has(seat) || seat.entry.retired) return;
    this.#awake.add(seat);
    this.#postponed.delete(seat);
    seat.row.style.minHeight = '';
    this.#drawStandIn(seat);
    this.#host.refresh(seat.entry.surface);
  }

  /** Keeps the number of elements within bounds. Call it when surfaces have been drawn. */
  balance(near: () => Set<Element>): void {
    const { engine } = this.#session;
    if (engine.alive < FEW_ELEMENTS && this.#postponed.size)
      for (const { row } of [...this.#postponed].slice(-AT_ONCE)) this.wake(row);
    for (const seat of this.#postponed) if (this.#hasOpenDialog(seat)) this.wake(seat.row);
    const isCrowded = () => engine.alive > engine.limits.elements * MANY_ELEMENTS;
    if (this.#held || !isCrowded()) return;
    const inSight = near();
    for (const seat of [...this.#awake].slice(0, -1)) {
      const isInUse = inSight.has(seat.row) || seat.row.matches(':focus-within') || this.#hasOpenDialog(seat);
      if (isCrowded() && !isInUse) this.#sleep(seat);
    }
  }

  /** Draws the surfaces that were put away, the newest first. They have no rows of their own. */
  expand(): number {
    const { engine } = this.#session;
    this.#held = true;
    for (const { row } of [...this.#seats.values()].reverse()) {
      if (!row.checkVisibility() || engine.alive > engine.limits.elements * MOST_ELEMENTS) continue;
      this.wake(row);
      this.#host.drawNow();
    }
    return 0;
  }

  afterPrint(): void {
    this.#held = false;
  }

  reword(row: Element): void {
    this.#drawStandIn(this.#byRow.get(row)!);
  }

  /** A dialog is in sight wherever its card is. */
  #hasOpenDialog({ entry }: Seat): boolean {
    return !!this.#session.engine.surfaces.get(entry.surface)?.locals.hasOpenDialog;
  }

  /** At the limit on surfaces the oldest goes, so that the next one is not refused. */
  #makeRoom(): void {
    const { surfaces, limits } = this.#session.engine;
    const [oldest] = this.#seats.keys();
    if (oldest !== undefined && surfaces.size >= limits.surfaces) this.#session.retire(oldest);
  }

  #sleep(seat: Seat): void {
    if (seat.drawn) seat.row.style.minHeight = `${seat.row.offsetHeight}px`;
    seat.drawn = false;
    this.#awake.delete(seat);
    this.#drawStandIn(seat);
    this.#host.refresh(seat.entry.surface);
  }

  #drawStandIn(seat: Seat): void {
    const { chatRetired, chatShowCard } = this.#host.words();
    const show = () => {
      this.wake(seat.row);
      seat.row.tabIndex = -1;
      seat.row.focus();
    };
    const button = html`<button class="button borderless" part="earlier-card" @click=${show}>${chatShowCard}</button>`;
    const retired = html`<span part="note retired">${chatRetired}</span>`;
    const isAwake = this.#awake.has(seat);
    seat.standIn.hidden = isAwake || !this.#host.admits(seat.entry.surface);
    render(seat.entry.retired ? retired : isAwake ? nothing : button, seat.standIn);
  }
}
