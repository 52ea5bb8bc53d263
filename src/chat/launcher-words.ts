import type { Vocabulary } from '../api.js';

const ENGLISH = { chatHeading: 'Assistant', chatOpen: 'Open chat', chatClose: 'Close chat', chatUnread: 'New message' };

export type LauncherStrings = typeof ENGLISH;

/** The words of a chat whose panel has not come yet. Model-translated. */
export const LAUNCHER_WORDS: Vocabulary<LauncherStrings> = {
  english: ENGLISH,
  translations: {
    ar: { chatHeading: 'المساعد', chatOpen: 'فتح الدردشة', chatClose: 'إغلاق الدردشة', chatUnread: 'رسالة جديدة' },
    de: {
      chatHeading: 'Assistent',
      chatOpen: 'Chat öffnen',
      chatClose: 'Chat schließen',
      chatUnread: 'Neue Nachricht',
    },
    es: {
      chatHeading: 'Asistente',
      chatOpen: 'Abrir el chat',
      chatClose: 'Cerrar el chat',
      chatUnread: 'Mensaje nuevo',
    },
    fr: {
      chatHeading: 'Assistant',
      chatOpen: 'Ouvrir la discussion',
      chatClose: 'Fermer la discussion',
      chatUnread: 'Nouveau message',
    },
    ja: {
      chatHeading: 'アシスタント',
      chatOpen: 'チャットを開く',
      chatClose: 'チャットを閉じる',
      chatUnread: '新着メッセージ',
    },
    pt: {
      chatHeading: 'Assistente',
      chatOpen: 'Abrir o chat',
      chatClose: 'Fechar o chat',
      chatUnread: 'Nova mensagem',
    },
    zh: { chatHeading: '助手', chatOpen: '打开聊天', chatClose: '关闭聊天', chatUnread: '新消息' },
  },
};
