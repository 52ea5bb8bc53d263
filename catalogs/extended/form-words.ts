import type { Vocabulary } from '../../src/catalog-api.js';

const english = {
  contactPhone: 'Enter a phone number.',
  contactUrl: 'Enter a web address, such as example.com.',
  stepDone: 'Done',
  stepOf: 'Step {n} of {count}',
};

/** Model-translated. */
const translations = {
  ar: {
    contactPhone: 'أدخل رقم هاتف.',
    contactUrl: 'أدخل عنوان موقع، مثل example.com.',
    stepDone: 'تم',
    stepOf: 'الخطوة {n} من {count}',
  },
  de: {
    contactPhone: 'Geben Sie eine Telefonnummer ein.',
    contactUrl: 'Geben Sie eine Webadresse wie example.com ein.',
    stepDone: 'Erledigt',
    stepOf: 'Schritt {n} von {count}',
  },
  es: {
    contactPhone: 'Escribe un número de teléfono.',
    contactUrl: 'Escribe una dirección web, como example.com.',
    stepDone: 'Completado',
    stepOf: 'Paso {n} de {count}',
  },
  fr: {
    contactPhone: 'Saisissez un numéro de téléphone.',
    contactUrl: 'Saisissez une adresse web, comme example.com.',
    stepDone: 'Terminé',
    stepOf: 'Étape {n} sur {count}',
  },
  ja: {
    contactPhone: '電話番号を入力してください。',
    contactUrl: 'example.com のようなウェブアドレスを入力してください。',
    stepDone: '完了',
    stepOf: 'ステップ {n}/{count}',
  },
  pt: {
    contactPhone: 'Digite um número de telefone.',
    contactUrl: 'Digite um endereço web, como example.com.',
    stepDone: 'Concluído',
    stepOf: 'Etapa {n} de {count}',
  },
  zh: {
    contactPhone: '请输入电话号码。',
    contactUrl: '请输入网址，例如 example.com。',
    stepDone: '已完成',
    stepOf: '第 {n} 步，共 {count} 步',
  },
};

export const FORM_WORDS: Vocabulary<typeof english> = { english, translations };
