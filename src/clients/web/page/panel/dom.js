/** Everything on the page is made here, so names from files and commands are only ever text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no ${kind.name} #${id}`);
  }
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function makeButton(label, onclick) {
  return make("button", { type: "button", value: label, onclick }, label);
}

/**
 * @param {string} id
 * @param {() => unknown} submit instead of leaving the page
 */
export function onSubmit(id, submit) {
  find(id, HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
}

/**
 * Whether the key belongs to a field that is being filled in, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target }) {
  const fields = "textarea, select, input:not([type=radio], [type=checkbox])";
  return target instanceof Element && target.matches(fields);
}

/**
 * Replaces a list's choices if they have changed, keeping the chosen one where it can.
 * @param {HTMLSelectElement} select
 * @param {string[]} names
 * @param {string} [preferred] chosen otherwise
 */
export function offer(select, names, preferred) {
  if (names.length !== select.length || names.some((name, i) => select.options[i].value !== name)) {
    const chosen = [select.value, preferred].find((name) => name && names.includes(name));
    select.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  }
}

/**
 * Leaves unchanged text alone, so that it can be selected and is not read aloud again.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

/**
 * Makes these the container's children. The one that has the focus is never moved, which would take
 * that away, and a click that is under way with it.
 * @param {HTMLElement} container
 * @param {HTMLElement[]} elements
 */
function arrange(container, elements) {
  const at = elements.findIndex((element) => element.contains(document.activeElement));
  if (at < 0) {
    container.replaceChildren(...elements);
    return;
  }
  const focused = elements[at];
  [...container.children].forEach((child) => child !== focused && child.remove());
  focused.before(...elements.slice(0, at));
  focused.after(...elements.slice(at + 1));
}

/**
 * A container's rows, each of which is kept for as long as its key is, so that focus stays put.
 * @template Item
 */
export class Rows {
  #container;
  #keyOf;
  #makeRow;
  /** @type {string[]} */
  #keys = [];
  /** @type {{element: HTMLElement, update?: (item: Item) => void}[]} */
  #rows = [];

  /**
   * @param {HTMLElement} container
   * @param {(item: Item, index: number) => unknown} keyOf all that a row is made from
   * @param {(item: Item, index: number) => {element: HTMLElement, update?: (item: Item) => void}} makeRow
   */
  constructor(container, keyOf, makeRow) {
    this.#container = container;
    this.#keyOf = keyOf;
    this.#makeRow = makeRow;
  }

  /**
   * @param {Item[]} items
   * @param {string} [owner] whose they are: another's rows are never reused
   */
  show(items, owner) {
    const keys = items.map((item, i) => JSON.stringify([owner, this.#keyOf(item, i)]));
    if (keys.join() !== this.#keys.join()) {
      const spare = new Map(this.#keys.map((key, i) => [key, this.#rows[i]]));
      this.#keys = keys;
      this.#rows = items.map((item, i) => {
        const row = spare.get(keys[i]) ?? this.#makeRow(item, i);
        spare.delete(keys[i]);
        return row;
      });
      arrange(
        this.#container,
        this.#rows.map((row) => row.element),
      );
    }
    items.forEach((item, i) => this.#rows[i].update?.(item));
  }
}
