import type { Vocabulary } from '../api.js';

const ENGLISH = {
  app: 'App',
  appPaused: 'This app is paused.',
  appResume: 'Start it',
  appStopped: 'This app has stopped.',
};

/** Model-translated. */
export const APP_WORDS: Vocabulary<typeof ENGLISH> = {
  english: ENGLISH,
  translations: {
    ar: { app: 'تطبيق', appPaused: 'هذا التطبيق متوقف مؤقتًا.', appResume: 'تشغيل', appStopped: 'توقف هذا التطبيق.' },
    de: {
      app: 'App',
      appPaused: 'Diese App ist pausiert.',
      appResume: 'Starten',
      appStopped: 'Diese App wurde beendet.',
    },
    es: {
      app: 'Aplicación',
      appPaused: 'Esta aplicación está en pausa.',
      appResume: 'Iniciar',
      appStopped: 'Esta aplicación se ha detenido.',
    },
    fr: {
      app: 'Application',
      appPaused: 'Cette application est en pause.',
      appResume: 'Démarrer',
      appStopped: 'Cette application s’est arrêtée.',
    },
    ja: {
      app: 'アプリ',
      appPaused: 'このアプリは一時停止中です。',
      appResume: '開始',
      appStopped: 'このアプリは停止しました。',
    },
    pt: {
      app: 'Aplicativo',
      appPaused: 'Este aplicativo está em pausa.',
      appResume: 'Iniciar',
      appStopped: 'Este aplicativo parou.',
    },
    zh: { app: '应用', appPaused: '此应用已暂停。', appResume: '启动', appStopped: '此应用已停止。' },
  },
};
