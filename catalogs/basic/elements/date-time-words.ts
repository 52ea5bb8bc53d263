import type { Vocabulary } from '../../../src/catalog-api.js';

const english = {
  dateIncomplete: 'This is incomplete, or does not exist.',
  dateShortYear: 'Enter all four digits of the year.',
  dateTooEarly: 'The earliest is {limit}.',
  dateTooLate: 'The latest is {limit}.',
};

/** Model-translated. */
const translations = {
  ar: {
    dateIncomplete: 'هذه القيمة غير مكتملة أو غير موجودة.',
    dateShortYear: 'أدخل السنة بأربعة أرقام.',
    dateTooEarly: 'أقرب موعد هو {limit}.',
    dateTooLate: 'آخر موعد هو {limit}.',
  },
  de: {
    dateIncomplete: 'Die Angabe ist unvollständig oder existiert nicht.',
    dateShortYear: 'Geben Sie das Jahr vierstellig ein.',
    dateTooEarly: 'Frühestens {limit}.',
    dateTooLate: 'Spätestens {limit}.',
  },
  es: {
    dateIncomplete: 'Este valor está incompleto o no existe.',
    dateShortYear: 'Escribe el año con cuatro cifras.',
    dateTooEarly: 'No puede ser anterior a {limit}.',
    dateTooLate: 'No puede ser posterior a {limit}.',
  },
  fr: {
    dateIncomplete: 'Cette valeur est incomplète ou n’existe pas.',
    dateShortYear: 'Saisissez l’année sur quatre chiffres.',
    dateTooEarly: 'Au plus tôt : {limit}.',
    dateTooLate: 'Au plus tard : {limit}.',
  },
  ja: {
    dateIncomplete: '入力が不完全か、存在しない日時です。',
    dateShortYear: '年は4桁で入力してください。',
    dateTooEarly: '{limit}以降を入力してください。',
    dateTooLate: '{limit}以前を入力してください。',
  },
  pt: {
    dateIncomplete: 'Este valor está incompleto ou não existe.',
    dateShortYear: 'Digite o ano com quatro dígitos.',
    dateTooEarly: 'Não pode ser antes de {limit}.',
    dateTooLate: 'Não pode ser depois de {limit}.',
  },
  zh: {
    dateIncomplete: '输入不完整或该日期不存在。',
    dateShortYear: '请输入四位数的年份。',
    dateTooEarly: '不能早于{limit}。',
    dateTooLate: '不能晚于{limit}。',
  },
};

export const DATE_TIME_WORDS: Vocabulary<typeof english> = { english, translations };
