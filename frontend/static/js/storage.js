// What this browser keeps for the person who is logged in, apart from anyone else who uses it.

export class Shelf {
  #prefix;
  #unsaved = new Map(); // where the browser refuses to store, things last as long as the page

  constructor(name) {
    this.#prefix = `reread:${document.body.dataset.user}:${name}:`;
  }

  get(key) {
    return this.#unsaved.get(key) ?? attempt(() => JSON.parse(localStorage[this.#prefix + key]));
  }

  set(key, value) {
    this.#unsaved.set(key, value);
    attempt(() => {
      localStorage.setItem(this.#prefix + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    });
  }

  delete(key) {
    this.#unsaved.delete(key);
    attempt(() => localStorage.removeItem(this.#prefix + key));
  }

  keys() {
    const stored = attempt(() => Object.keys(localStorage)) ?? [];
    const own = stored.filter((key) => key.startsWith(this.#prefix));
    return new Set([...own.map((key) => key.slice(this.#prefix.length)), ...this.#unsaved.keys()]);
  }
}

function attempt(step) {
  try {
    return step();
  } catch {
    return undefined;
  }
}
