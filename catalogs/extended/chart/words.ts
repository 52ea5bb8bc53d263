import type { Vocabulary } from '../../../src/catalog-api.js';

const english = {
  chartLeftOut: 'Not drawn: {values}',
  chartAllZero: 'All values are zero',
  chartOther: 'Other',
};

/** Model-translated. */
export const CHART_WORDS: Vocabulary<typeof english> = {
  english,
  translations: {
    ar: { chartLeftOut: 'لم يُرسم: {values}', chartAllZero: 'كل القيم تساوي صفرًا', chartOther: 'أخرى' },
    de: { chartLeftOut: 'Nicht dargestellt: {values}', chartAllZero: 'Alle Werte sind null', chartOther: 'Sonstige' },
    es: { chartLeftOut: 'Sin representar: {values}', chartAllZero: 'Todos los valores son cero', chartOther: 'Otros' },
    fr: {
      chartLeftOut: 'Non représenté : {values}',
      chartAllZero: 'Toutes les valeurs sont nulles',
      chartOther: 'Autres',
    },
    ja: { chartLeftOut: '描画されない値: {values}', chartAllZero: 'すべての値が 0 です', chartOther: 'その他' },
    pt: { chartLeftOut: 'Não representado: {values}', chartAllZero: 'Todos os valores são zero', chartOther: 'Outros' },
    zh: { chartLeftOut: '未绘制：{values}', chartAllZero: '所有值均为零', chartOther: '其他' },
  },
};
