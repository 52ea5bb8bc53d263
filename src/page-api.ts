import { css, html, LitElement, noChange, nothing, render, svg, unsafeCSS } from 'lit';
import * as api from './api.js';
import { define } from './define.js';

/** All that a page's own scripts and the classic add-ons get. */
export const pageApi = { ...api, define, lit: { css, html, LitElement, noChange, nothing, render, svg, unsafeCSS } };

export type PageApi = typeof pageApi;
