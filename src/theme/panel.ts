import { css } from 'lit';
import { theme } from './theme.js';

/** `.panel` is a bordered column that fills its element, as the chat and the inspector are. */
export const panelBoxStyles = css`
  .frame {
    height: 100%;
    min-height: inherit;
    max-height: inherit;
  }
  .panel {
    position: relative;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    height: 100%;
    min-height: inherit;
    max-height: inherit;
    padding: 0;
    overflow: hidden;
    border: 1px solid ${theme.border};
    border-radius: calc(${theme.radius} * 2);
    background: ${theme.surface};
    box-shadow: ${theme.shadow};
    color: ${theme.text};
  }
  .icon {
    flex: none;
  }
`;
