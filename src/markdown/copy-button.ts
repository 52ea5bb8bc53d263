import { html } from 'lit';
import type { Vocabulary } from '../i18n/words.js';
import type { Services } from '../render/services.js';

const ENGLISH = { copyCode: 'Copy code', codeCopied: 'Copied' };

export const COPY_WORDS: Vocabulary<typeof ENGLISH> = {
  english: ENGLISH,
  // Model-translated.
  translations: {
    ar: { copyCode: 'نسخ الرمز', codeCopied: 'تم النسخ' },
    de: { copyCode: 'Code kopieren', codeCopied: 'Kopiert' },
    es: { copyCode: 'Copiar código', codeCopied: 'Copiado' },
    fr: { copyCode: 'Copier le code', codeCopied: 'Copié' },
    ja: { copyCode: 'コードをコピー', codeCopied: 'コピーしました' },
    pt: { copyCode: 'Copiar código', codeCopied: 'Copiado' },
    zh: { copyCode: '复制代码', codeCopied: '已复制' },
  },
};

const SHEETS = 'M10 8h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2zM4 15V6a2 2 0 0 1 2-2h9';
const TICK = 'M5 12l5 5L20 7';
/** How long the tick shows, in milliseconds. */
const CONFIRMATION = 2000;

/** Where the page may not use the clipboard, as over plain HTTP, the code is selected and copied as by the user. */
async function copy(code: Element): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(code.textContent ?? '');
    return true;
  } catch {
    getSelection()?.selectAllChildren(code);
    return document.execCommand('copy');
  }
}

/** Copies the text of the element before it. */
export function copyButton(services: Services): unknown {
  const { copyCode, codeCopied } = services.words(COPY_WORDS);
  const onClick = async ({ currentTarget }: Event) => {
    const button = currentTarget as HTMLElement;
    const code = button.previousElementSibling;
    const path = button.querySelector('path');
    if (!code || !(await copy(code))) return;
    services.announce(codeCopied);
    path?.setAttribute('d', TICK);
    setTimeout(() => path?.setAttribute('d', SHEETS), CONFIRMATION);
  };
  return html`<button type="button" class="copy" part="copy-button" title=${copyCode} aria-label=${copyCode}
    @click=${onClick}><svg viewBox="0 0 24 24" aria-hidden="true"><path d=${SHEETS}></path></svg></button>`;
}
