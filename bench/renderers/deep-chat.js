import 'deep-chat';

let signals;
const waiting = [];
const chat = document.createElement('deep-chat');
// With a font of its own, it fetches none.
chat.style.cssText = 'width: 420px; height: 560px; font-family: sans-serif';
chat.connect = {
  stream: true,
  handler(_body, given) {
    signals = given;
    signals.onOpen();
    window.renderer(waiting);
  },
};
// It may draw itself a second time, which drops any answer that has begun.
chat.onComponentRender = () => setTimeout(() => chat.submitUserMessage({ text: 'Tell me.' }), 30);
document.querySelector('main').append(chat);

window.renderer = (pieces) => pieces.forEach((text) => (signals ? signals.onResponse({ text }) : waiting.push(text)));
