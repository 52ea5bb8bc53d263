import { html } from 'lit';

export interface NoticeButton {
  label: string;
  /** Nothing has gone wrong yet. */
  calm?: boolean;
  press(): void;
}

/** A line about the connection or a message. One with buttons is an alert. */
export function notice(text: string, ...buttons: NoticeButton[]) {
  const isAlert = buttons.some(({ calm }) => !calm);
  const views = buttons.map(
    ({ label, press }) => html`<button part="notice-button" class="button" @click=${press}>${label}</button>`,
  );
  return html`<div part="notice" class="notice ${isAlert ? 'error' : ''}" role=${isAlert ? 'alert' : 'status'}><span>${text}</span>${views}</div>`;
}

/** The `loading` slot, with a spinner by default. */
export const spinner = (label: string) =>
  html`<slot name="loading"><div part="loading" role="status"><span class="spinner"></span><span
    class="hidden">${label}</span></div></slot>`;
