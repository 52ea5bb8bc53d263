import 'deep-chat';

const chat = document.createElement('deep-chat');
// With a font of its own, it fetches none.
chat.style.cssText = 'width: 420px; height: 560px; font-family: sans-serif';
chat.connect = {
  stream: true,
  handler(_body, signals) {
    signals.onOpen();
    window.renderer = (pieces) => pieces.forEach((text) => signals.onResponse({ text }));
  },
};
chat.onComponentRender = () => chat.submitUserMessage({ text: 'Tell me.' });
document.querySelector('main').append(chat);
