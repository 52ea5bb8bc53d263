import { css } from 'lit';
import { fill, type Vocabulary } from '../../i18n/words.js';
import { theme } from '../../theme/theme.js';
import type { Services } from '../services.js';

/** Model-translated. */
export const WORDS: Vocabulary<{ rowsLimit: string }> = {
  english: { rowsLimit: 'Only the first {shown} of {total} rows can be printed or searched.' },
  translations: {
    ar: { rowsLimit: 'يمكن الطباعة أو البحث في أول {shown} صف فقط من أصل {total}.' },
    de: { rowsLimit: 'Nur die ersten {shown} von {total} Zeilen lassen sich drucken oder durchsuchen.' },
    es: { rowsLimit: 'Solo se pueden imprimir o buscar las primeras {shown} de {total} filas.' },
    fr: { rowsLimit: 'L’impression et la recherche se limitent aux {shown} premières lignes sur {total}.' },
    ja: { rowsLimit: '印刷・検索できるのは、全 {total} 行のうち最初の {shown} 行のみです。' },
    pt: { rowsLimit: 'Só é possível imprimir ou pesquisar as primeiras {shown} de {total} linhas.' },
    zh: { rowsLimit: '共 {total} 行，只能打印或搜索前 {shown} 行。' },
  },
};

/** Marks the spacers, and the stray rows beyond them, which would make no sense on paper. */
export const UNPRINTED = 'data-unprinted';

const styles = css`
  .rows-limit {
    position: sticky;
    inset: auto 0 0;
    flex: none;
    align-self: stretch;
    padding: 0.5em 0.875em;
    border-top: 1px solid ${theme.border};
    background: ${theme.surface};
    color: ${theme.muted};
    font-size: 0.867em;
  }
  @media print {
    .rows-limit { position: static; }
    [data-unprinted] { display: none !important; }
  }
`;

/** Says that a list is too long to be printed or searched whole. */
export class LimitNote {
  readonly element = Object.assign(document.createElement('div'), { className: 'rows-limit', ariaHidden: 'true' });

  show(parent: Element, shown: number, total: number, { locale, words }: Services): void {
    const { adoptedStyleSheets } = parent.getRootNode() as ShadowRoot;
    if (styles.styleSheet && !adoptedStyleSheets.includes(styles.styleSheet))
      adoptedStyleSheets.push(styles.styleSheet);
    const counts = { shown: shown.toLocaleString(locale), total: total.toLocaleString(locale) };
    this.element.textContent = fill(words(WORDS).rowsLimit, counts);
    if (parent.lastElementChild !== this.element) parent.append(this.element);
  }
}
