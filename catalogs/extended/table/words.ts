import { fill, type Vocabulary } from '../../../src/catalog-api.js';
import type { TableModel } from './model.js';

const english = {
  tableFilter: 'Filter rows',
  tableNoMatch: 'No rows match',
  tableExport: 'Export CSV',
  tableExportPage: 'Export this page',
  tableSelectAll: 'Select all',
  tableSelect: 'Select {name}',
  tableSelected: '{n} selected',
  tableClear: 'Clear',
  tablePrevious: 'Previous page',
  tableNext: 'Next page',
  tableRange: '{from}–{to} of {total}',
  tableCount: '{n} of {total}',
};

export type TableWords = typeof english;

/** Model-translated. */
export const TABLE_WORDS: Vocabulary<TableWords> = {
  english,
  translations: {
    ar: {
      tableFilter: 'تصفية الصفوف',
      tableNoMatch: 'لا توجد صفوف مطابقة',
      tableExport: 'تصدير CSV',
      tableExportPage: 'تصدير هذه الصفحة',
      tableSelectAll: 'تحديد الكل',
      tableSelect: 'تحديد {name}',
      tableSelected: 'المحدد: {n}',
      tableClear: 'مسح',
      tablePrevious: 'الصفحة السابقة',
      tableNext: 'الصفحة التالية',
      tableRange: 'من {from} إلى {to} من أصل {total}',
      tableCount: '{n} من {total}',
    },
    de: {
      tableFilter: 'Zeilen filtern',
      tableNoMatch: 'Keine passenden Zeilen',
      tableExport: 'CSV exportieren',
      tableExportPage: 'Diese Seite exportieren',
      tableSelectAll: 'Alle auswählen',
      tableSelect: '{name} auswählen',
      tableSelected: '{n} ausgewählt',
      tableClear: 'Aufheben',
      tablePrevious: 'Vorherige Seite',
      tableNext: 'Nächste Seite',
      tableRange: '{from}–{to} von {total}',
      tableCount: '{n} von {total}',
    },
    es: {
      tableFilter: 'Filtrar filas',
      tableNoMatch: 'Ninguna fila coincide',
      tableExport: 'Exportar CSV',
      tableExportPage: 'Exportar esta página',
      tableSelectAll: 'Seleccionar todo',
      tableSelect: 'Seleccionar {name}',
      tableSelected: 'Selección: {n}',
      tableClear: 'Desmarcar',
      tablePrevious: 'Página anterior',
      tableNext: 'Página siguiente',
      tableRange: '{from}–{to} de {total}',
      tableCount: '{n} de {total}',
    },
    fr: {
      tableFilter: 'Filtrer les lignes',
      tableNoMatch: 'Aucune ligne ne correspond',
      tableExport: 'Exporter en CSV',
      tableExportPage: 'Exporter cette page',
      tableSelectAll: 'Tout sélectionner',
      tableSelect: 'Sélectionner {name}',
      tableSelected: 'Sélection : {n}',
      tableClear: 'Désélectionner',
      tablePrevious: 'Page précédente',
      tableNext: 'Page suivante',
      tableRange: '{from}–{to} sur {total}',
      tableCount: '{n} sur {total}',
    },
    ja: {
      tableFilter: '行を絞り込む',
      tableNoMatch: '一致する行はありません',
      tableExport: 'CSV を書き出す',
      tableExportPage: 'このページを書き出す',
      tableSelectAll: 'すべて選択',
      tableSelect: '{name} を選択',
      tableSelected: '{n} 件を選択中',
      tableClear: '選択を解除',
      tablePrevious: '前のページ',
      tableNext: '次のページ',
      tableRange: '{total} 件中 {from}–{to} 件',
      tableCount: '{total} 件中 {n} 件',
    },
    pt: {
      tableFilter: 'Filtrar linhas',
      tableNoMatch: 'Nenhuma linha corresponde',
      tableExport: 'Exportar CSV',
      tableExportPage: 'Exportar esta página',
      tableSelectAll: 'Selecionar tudo',
      tableSelect: 'Selecionar {name}',
      tableSelected: 'Seleção: {n}',
      tableClear: 'Limpar',
      tablePrevious: 'Página anterior',
      tableNext: 'Próxima página',
      tableRange: '{from}–{to} de {total}',
      tableCount: '{n} de {total}',
    },
    zh: {
      tableFilter: '筛选行',
      tableNoMatch: '没有匹配的行',
      tableExport: '导出 CSV',
      tableExportPage: '导出本页',
      tableSelectAll: '全选',
      tableSelect: '选择 {name}',
      tableSelected: '已选 {n} 项',
      tableClear: '清除',
      tablePrevious: '上一页',
      tableNext: '下一页',
      tableRange: '第 {from}–{to} 项，共 {total} 项',
      tableCount: '{n} 项，共 {total} 项',
    },
  },
};

/** Says which rows show, such as "11–20 of 42". Empty if all of them do, or none. */
export function describeShown({ shown, rows, offset, total }: TableModel, words: TableWords, locale: string): string {
  const figure = (count: number) => count.toLocaleString(locale);
  if (!shown.length) return '';
  const [from, to] = [figure(offset + 1), figure(offset + shown.length)];
  if (total === undefined) return `${from}–${to}`;
  if (shown.length < total) return fill(words.tableRange, { from, to, total: figure(total) });
  return shown.length < rows.length ? fill(words.tableCount, { n: to, total: figure(rows.length) }) : '';
}
