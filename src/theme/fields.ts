/** The style pieces of inputs. */
import { css } from 'lit';
import { theme } from './theme.js';

/** `.label` above a `.field`, which is an input, a textarea or a select. */
export const fieldStyles = css`
  .label {
    display: block;
    margin-bottom: 0.375em;
    font-size: 0.933em;
    font-weight: 500;
  }
  .field {
    box-sizing: border-box;
    width: 100%;
    min-height: 2.5em;
    margin: 0;
    padding: 0.375em 0.75em;
    border: 1px solid ${theme.controlBorder};
    border-radius: ${theme.radius};
    background: ${theme.surface};
    color: ${theme.text};
    font: inherit;
  }
  .field::placeholder {
    color: ${theme.muted};
  }
  .field:hover {
    border-color: ${theme.muted};
  }
  .field:focus-within {
    outline: 2px solid ${theme.accentText};
    outline-offset: -1px;
    box-shadow: 0 0 0 4px ${theme.accentWash};
  }
  .field[aria-invalid='true'] {
    border-color: ${theme.danger};
    outline-color: ${theme.danger};
  }
  /* iOS zooms in on a field with smaller text. */
  @media (pointer: coarse) {
    .field {
      font-size: max(1em, 16px);
    }
  }
`;

/** `.choice`: a label around a checkbox or a radio button, which is a `.tick`. */
export const choiceStyles = css`
  .choice {
    display: flex;
    gap: 0.625em;
    min-height: 24px;
    cursor: pointer;
  }
  .tick {
    appearance: none;
    flex: none;
    display: grid;
    box-sizing: border-box;
    width: 1.2em;
    height: 1.2em;
    margin: 0.15em 0;
    border: 1px solid ${theme.controlBorder};
    border-radius: min(0.3em, ${theme.radius});
    background: ${theme.surface};
    font: inherit;
    cursor: inherit;
  }
  .tick[type='radio'] {
    border-radius: 50%;
  }
  .tick:hover,
  .tick:checked {
    border-color: ${theme.accentText};
  }
  .tick:checked {
    background: ${theme.accent};
  }
  .tick:checked::before {
    content: '';
    background: ${theme.onAccent};
    clip-path: polygon(15% 53%, 25% 43%, 41% 59%, 75% 23%, 85% 33%, 41% 79%);
  }
  .tick[type='radio']::before {
    clip-path: circle(24%);
  }
  .tick[aria-invalid='true'] {
    border-color: ${theme.danger};
  }
  @media (forced-colors: active) {
    .tick {
      appearance: auto;
    }
    .tick:checked::before {
      content: none;
    }
  }
`;
