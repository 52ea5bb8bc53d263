import type { Services, Vocabulary } from '../../src/catalog-api.js';

const ENGLISH = {
  noData: 'No data',
  showData: 'Data table',
  category: 'Name',
  chart: 'Chart',
  info: 'Note',
  success: 'Success',
  warning: 'Warning',
  danger: 'Error',
};

type Word = keyof typeof ENGLISH;

/** Model-translated. */
const LANGUAGES: Record<string, typeof ENGLISH> = {
  ar: {
    noData: 'لا توجد بيانات',
    showData: 'جدول البيانات',
    category: 'الاسم',
    chart: 'مخطط',
    info: 'ملاحظة',
    success: 'تم بنجاح',
    warning: 'تحذير',
    danger: 'خطأ',
  },
  de: {
    noData: 'Keine Daten',
    showData: 'Datentabelle',
    category: 'Name',
    chart: 'Diagramm',
    info: 'Hinweis',
    success: 'Erfolg',
    warning: 'Warnung',
    danger: 'Fehler',
  },
  es: {
    noData: 'Sin datos',
    showData: 'Tabla de datos',
    category: 'Nombre',
    chart: 'Gráfico',
    info: 'Nota',
    success: 'Correcto',
    warning: 'Advertencia',
    danger: 'Error',
  },
  fr: {
    noData: 'Aucune donnée',
    showData: 'Tableau de données',
    category: 'Nom',
    chart: 'Graphique',
    info: 'Remarque',
    success: 'Réussite',
    warning: 'Avertissement',
    danger: 'Erreur',
  },
  ja: {
    noData: 'データがありません',
    showData: 'データ表',
    category: '名前',
    chart: 'グラフ',
    info: 'お知らせ',
    success: '成功',
    warning: '警告',
    danger: 'エラー',
  },
  pt: {
    noData: 'Sem dados',
    showData: 'Tabela de dados',
    category: 'Nome',
    chart: 'Gráfico',
    info: 'Nota',
    success: 'Sucesso',
    warning: 'Aviso',
    danger: 'Erro',
  },
  zh: {
    noData: '暂无数据',
    showData: '数据表',
    category: '名称',
    chart: '图表',
    info: '提示',
    success: '成功',
    warning: '警告',
    danger: '错误',
  },
};

export const WORDS: Vocabulary<typeof ENGLISH> = { english: ENGLISH, translations: LANGUAGES };

export const word = (services: Services, key: Word): string => services.words(WORDS)[key];
