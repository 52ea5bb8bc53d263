// Runs after the built script, which is put in front of it unchanged.
const element = document.querySelector('main').appendChild(document.createElement('a2ui-surface'));
window.renderer = (messages) => element.push(messages);
