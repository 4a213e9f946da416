/**
 * Something that happens, and those who want to hear of it.
 * @template {unknown[]} [Values=[]]
 */
export class Signal {
  /** @type {((...values: Values) => void)[]} */
  #listeners = [];

  /** @param {(...values: Values) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Values} values */
  emit(...values) {
    this.#listeners.forEach((listener) => listener(...values));
  }
}
