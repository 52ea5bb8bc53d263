import { css, html, LitElement, noChange, nothing, render, svg, unsafeCSS } from 'lit';
import * as api from './api.js';
import { define } from './define.js';

const lit = { css, html, LitElement, noChange, nothing, render, svg, unsafeCSS };

/** All that a page's own scripts and the classic add-ons get. */
export type PageApi = typeof api & { define: typeof define; lit: typeof lit };

export const pageApi: PageApi = { ...api, define, lit };
