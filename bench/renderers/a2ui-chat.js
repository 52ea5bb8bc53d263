const chat = document.querySelector('main').appendChild(document.createElement('a2ui-chat'));
chat.style.cssText = 'width: 420px; height: 560px';

window.renderer = (pieces) => pieces.forEach((text) => chat.push({ text, id: 'answer' }));
