import { css } from 'lit';
import { fill, type Vocabulary } from '../../i18n/words.js';
import { theme } from '../../theme/theme.js';
import type { Services } from '../services.js';

/** Model-translated. */
export const WORDS: Vocabulary<{ rowsLimit: string; rowsRefused: string; rowsUnchecked: string }> = {
  english: {
    rowsLimit: 'Only the first {shown} of {total} rows can be printed or searched.',
    rowsRefused: 'Only the first {shown} of {total} rows are shown.',
    rowsUnchecked: 'This list is too long to be checked, so nothing was sent.',
  },
  translations: {
    ar: {
      rowsLimit: 'يمكن الطباعة أو البحث في أول {shown} صف فقط من أصل {total}.',
      rowsRefused: 'يُعرض أول {shown} صف فقط من أصل {total}.',
      rowsUnchecked: 'هذه القائمة أطول من أن يتم التحقق منها، لذا لم يُرسل شيء.',
    },
    de: {
      rowsLimit: 'Nur die ersten {shown} von {total} Zeilen lassen sich drucken oder durchsuchen.',
      rowsRefused: 'Nur die ersten {shown} von {total} Zeilen werden angezeigt.',
      rowsUnchecked: 'Diese Liste ist zu lang, um geprüft zu werden. Es wurde nichts gesendet.',
    },
    es: {
      rowsLimit: 'Solo se pueden imprimir o buscar las primeras {shown} de {total} filas.',
      rowsRefused: 'Solo se muestran las primeras {shown} de {total} filas.',
      rowsUnchecked: 'Esta lista es demasiado larga para comprobarla, así que no se ha enviado nada.',
    },
    fr: {
      rowsLimit: 'L’impression et la recherche se limitent aux {shown} premières lignes sur {total}.',
      rowsRefused: 'Seules les {shown} premières lignes sur {total} sont affichées.',
      rowsUnchecked: 'Cette liste est trop longue pour être vérifiée : rien n’a été envoyé.',
    },
    ja: {
      rowsLimit: '印刷・検索できるのは、全 {total} 行のうち最初の {shown} 行のみです。',
      rowsRefused: '全 {total} 行のうち最初の {shown} 行のみ表示しています。',
      rowsUnchecked: 'このリストは長すぎて確認できないため、何も送信されませんでした。',
    },
    pt: {
      rowsLimit: 'Só é possível imprimir ou pesquisar as primeiras {shown} de {total} linhas.',
      rowsRefused: 'Só são exibidas as primeiras {shown} de {total} linhas.',
      rowsUnchecked: 'Esta lista é longa demais para ser verificada, por isso nada foi enviado.',
    },
    zh: {
      rowsLimit: '共 {total} 行，只能打印或搜索前 {shown} 行。',
      rowsRefused: '共 {total} 行，仅显示前 {shown} 行。',
      rowsUnchecked: '此列表过长，无法检查，因此未发送任何内容。',
    },
  },
};

export const spellCounts = (
  key: 'rowsLimit' | 'rowsRefused',
  shown: number,
  total: number,
  { locale, words }: Services,
) => fill(words(WORDS)[key], { shown: shown.toLocaleString(locale), total: total.toLocaleString(locale) });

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

/** Says what a list is too long for. */
export class LimitNote {
  readonly element = Object.assign(document.createElement('div'), { className: 'rows-limit', ariaHidden: 'true' });

  show(parent: Element, text: string): void {
    const { adoptedStyleSheets } = parent.getRootNode() as ShadowRoot;
    if (styles.styleSheet && !adoptedStyleSheets.includes(styles.styleSheet))
      adoptedStyleSheets.push(styles.styleSheet);
    this.element.textContent = text;
    if (parent.lastElementChild !== this.element) parent.append(this.element);
  }
}
