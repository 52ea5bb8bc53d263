import { css } from 'lit';
import { theme } from '../api.js';

const header = css`
  .header {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    gap: 0.5em;
    min-height: 2.25em;
    padding-block: 0.625em;
    padding-inline: calc(${theme.space} * 4 / 3) 0.625em;
    border-bottom: 1px solid ${theme.border};
  }
  .heading {
    font-family: var(--a2ui-font-heading, inherit);
    font-size: 1.067em;
    font-weight: 600;
    letter-spacing: -0.01em;
    line-height: 1.3;
  }
  .button.round {
    flex: none;
    width: 2.25em;
    min-height: 2.25em;
    padding: 0;
    border-radius: calc(${theme.radius} * 3);
  }
  .header slot {
    display: block;
    flex: 1;
    min-width: 0;
  }
  .header .button.round {
    color: ${theme.muted};
  }
`;

const transcript = css`
  .scroller {
    position: relative;
    flex: 1 1 auto;
    min-height: 0;
    overflow: hidden auto;
    scrollbar-width: thin;
    scroll-padding-block: 1em;
  }
  .scroller:focus-visible {
    border-radius: calc(${theme.radius} * 2);
    outline-offset: -4px;
  }
  .content,
  .footer {
    box-sizing: border-box;
    width: 100%;
    max-width: 50em;
    margin-inline: auto;
  }
  .content {
    padding: 0.01px calc(${theme.space} * 4 / 3) calc(${theme.space} * 4 / 3);
  }
  .content.blank {
    display: flex;
    flex-direction: column;
    justify-content: center;
    min-height: 100%;
  }
  .group {
    position: relative;
    display: flow-root;
    isolation: isolate;
  }
  .group > *,
  .suggestions,
  .dots[part] {
    margin-top: ${theme.space};
  }
  .group > .user,
  .group > .user + *,
  .group:first-child > :first-child {
    margin-top: calc(${theme.space} * 4 / 3);
  }
  .stand-in {
    padding: 0.75em;
    border: 1px dashed ${theme.border};
    border-radius: calc(${theme.radius} * 1.5);
    color: ${theme.muted};
    font-size: 0.867em;
    text-align: center;
  }
  .stand-in .button {
    min-height: 8em;
    width: 100%;
  }
  .activity {
    display: flex;
    align-items: center;
    gap: 0.5em;
    margin-top: ${theme.space};
    color: ${theme.muted};
    font-size: 0.867em;
    overflow-wrap: anywhere;
  }
  .activity .spinner {
    font-size: 0.85em;
  }
  .activity.card {
    justify-content: center;
    min-height: 7em;
    border: 1px dashed ${theme.border};
    border-radius: calc(${theme.radius} * 1.5);
  }
  .seat:not(:has(> :not(:empty, [hidden]))) {
    display: none;
  }
  .frame .seat .surface:not(:empty) {
    padding: 0;
    background: none;
  }
  .attachment {
    display: flex;
    align-items: center;
    gap: 0.375em;
    font-size: 0.933em;
  }
  .attachment .icon {
    font-size: 0.85em;
  }
  .bubble {
    box-sizing: border-box;
    width: fit-content;
    max-width: 100%;
    padding: 0.5em 0.933em;
    border: 1px solid transparent;
    border-radius: calc(${theme.radius} * 2.25);
    background: ${theme.accent};
    color: ${theme.onAccent};
    white-space: pre-wrap;
  }
  .user {
    display: flex;
    justify-content: flex-end;
    padding-inline-start: 15%;
  }
  .user:dir(ltr) .bubble {
    border-bottom-right-radius: calc(${theme.radius} * 0.625);
  }
  .user:dir(rtl) .bubble {
    border-bottom-left-radius: calc(${theme.radius} * 0.625);
  }
  .bubble[part~='failed'] {
    border-color: color-mix(in srgb, ${theme.danger} 35%, transparent);
    background: color-mix(in srgb, ${theme.danger} 6%, ${theme.surface});
    color: ${theme.text};
  }
  .group > .note {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.25em;
    margin-top: 0.375em;
    color: ${theme.muted};
    font-size: 0.867em;
  }
  .note > span {
    display: flex;
    align-items: center;
    column-gap: 0.375em;
  }
  .note > span + span {
    column-gap: 2px;
  }
  .group > .failure {
    color: ${theme.danger};
  }
  .group > .own {
    justify-content: flex-end;
  }
  .note .button {
    min-height: 2em;
    padding: 0 0.5em;
    font-weight: 600;
  }
  .frame .dots[part] {
    justify-content: flex-start;
    gap: 0.3em;
    padding: 0.55em 0;
    background: none;
  }
  .blank .dots[part='loading'] {
    justify-content: center;
  }
  .dots i {
    border: 0.2em solid;
    border-radius: 50%;
  }
  .welcome {
    display: grid;
    justify-items: center;
    gap: 0.75em;
    margin-block: 1em 0.375em;
    font-family: var(--a2ui-font-heading, inherit);
    font-size: 1.333em;
    font-weight: 600;
    letter-spacing: -0.015em;
    line-height: 1.3;
    text-align: center;
  }
  .welcome > span {
    display: flex;
    padding: 0.7em;
    border-radius: calc(${theme.radius} * 2);
    background: ${theme.accentWash};
    color: ${theme.accentText};
  }
  .suggestions {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5em;
  }
  .blank .suggestions {
    justify-content: center;
  }
  .suggestions .button {
    min-height: 2.375em;
    border-radius: calc(${theme.radius} * 2.25);
    font-size: 0.933em;
    font-weight: 400;
    line-height: 1.35;
    text-align: start;
  }
  .suggestions .button:hover {
    border-color: ${theme.accentText};
    background: ${theme.accentWash};
  }
  @media (prefers-reduced-motion: no-preference) {
    .dots i {
      animation: pulse 1.2s ease-in-out infinite;
    }
    .dots i:nth-child(2) {
      animation-delay: 0.15s;
    }
    .dots i:nth-child(3) {
      animation-delay: 0.3s;
    }
  }
  @keyframes pulse {
    30% {
      opacity: 0.35;
      translate: 0 -0.2em;
    }
    60% {
      opacity: 1;
      translate: 0;
    }
  }
`;

const composer = css`
  .footer {
    position: relative;
    flex: none;
    padding: 0.25em ${theme.space} ${theme.space};
  }
  .footer .notice {
    margin-block: 0 0.5em;
    border-radius: calc(${theme.radius} * 1.5);
    font-size: 0.933em;
  }
  slot[name='footer']::slotted(*) {
    display: block;
    margin: 0.625em 0 0;
    color: ${theme.muted};
    font-size: 0.8em;
    text-align: center;
  }
  .composer-row {
    display: flex;
    align-items: flex-end;
    gap: 0.25em;
  }
  .composer-row > .composer {
    flex: 1;
    min-width: 0;
  }
  .composer-row > .button.round {
    margin-bottom: calc(0.375em + 1px);
    color: ${theme.muted};
  }
  .latest {
    position: absolute;
    bottom: calc(100% + 0.5em);
    left: calc(50% - 1.125em);
    box-shadow: 0 2px 10px #10103030;
  }
  .composer {
    display: flex;
    align-items: flex-end;
    gap: 0.375em;
    padding: 0.375em;
    border: 1px solid ${theme.controlBorder};
    border-radius: calc(${theme.radius} * 3);
    background: ${theme.surface};
  }
  .composer:has(textarea:focus) {
    outline: 2px solid ${theme.accentText};
    outline-offset: -1px;
    box-shadow: 0 0 0 4px ${theme.accentWash};
  }
  .draft {
    position: relative;
    flex: 1;
    min-width: 0;
  }
  .draft::after,
  .draft textarea {
    display: block;
    box-sizing: border-box;
    max-height: min(9.75em, 30dvh);
    padding: 0.375em 0.625em;
    font: inherit;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .draft::after {
    content: attr(data-text) ' ';
    overflow: hidden;
    visibility: hidden;
  }
  .draft textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border: 0;
    outline: 0;
    background: none;
    color: inherit;
    resize: none;
    scrollbar-width: thin;
  }
  .draft textarea::placeholder {
    overflow: hidden;
    color: ${theme.muted};
    opacity: 1;
    white-space: nowrap;
  }
  .stop .icon {
    fill: currentColor;
  }
  /* iOS zooms in on a field with smaller text. */
  @media (pointer: coarse) {
    .draft {
      font-size: max(1em, 16px);
    }
  }
`;

export const panelStyles = [header, transcript, composer];
