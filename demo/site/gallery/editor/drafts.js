const KEY = 'a2ui-surface editor drafts';

function load() {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    return new Map();
  }
}

const texts = load();

function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify([...texts]));
  } catch {
    // Where storage is full or blocked, drafts last as long as the page.
  }
}

/** What the user has typed, by example, so that neither a reload nor a look at another loses it. */
export const drafts = {
  get: (id) => texts.get(id),
  set(id, text) {
    texts.set(id, text);
    save();
  },
  delete(id) {
    texts.delete(id);
    save();
  },
};
