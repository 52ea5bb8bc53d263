import { css, html, nothing } from 'lit';

/** An icon in a 24 by 24 box: a stroked path, and a filled one. */
export const glyph = (stroke: string | undefined, fill?: string) =>
  fill
    ? html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${stroke ?? nothing}></path><path class="fill" d=${fill}></path></svg>`
    : html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${stroke ?? nothing}></path></svg>`;

export const glyphStyles = css`
  svg {
    flex: none;
    width: 1.333em;
    height: 1.333em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.75;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .fill {
    fill: currentColor;
    stroke: none;
  }
`;

/** Whether an element is all that a Button shows, and so must give it a name. */
export function isButtonLabel({ parentElement: parent }: Element): boolean {
  return parent?.childElementCount === 1 && (parent.localName === 'a2s-button' || isButtonLabel(parent));
}
