import { find, make, Rows } from "../panel/dom.js";
import { keyOf } from "../room/thing.js";

/** @import { Vector3 } from "three" */
/** @import { Thing } from "../room/thing.js" */
/** @import { Picker } from "./picker.js" */

/** @typedef {{thing: Thing, top: Vector3, isSelected: boolean, isChosen: boolean}} Label */

/** The names over things. They let the pointer through, so that they never stop an orbit. */
export class Labels {
  #container = find("labels", HTMLElement);
  #rows;

  /** @param {Picker} picker */
  constructor(picker) {
    this.#rows = new Rows(
      this.#container,
      (/** @type {Label} */ { thing }) => keyOf(thing),
      ({ thing }) => {
        const element = make("span", { className: thing.kind }, thing.name);
        element.dataset.key = keyOf(thing);
        return {
          element,
          update({ top, isSelected, isChosen }) {
            picker.pin(element, top);
            element.classList.toggle("selected", isSelected);
            element.classList.toggle("chosen", isChosen);
          },
        };
      },
    );
  }

  /** @param {Label[]} labels */
  show(labels) {
    this.#rows.show(labels);
  }

  /**
   * @param {MouseEvent} event
   * @returns {string | undefined} the key of the thing whose name is under the pointer
   */
  keyAt({ clientX: x, clientY: y }) {
    return [...this.#container.querySelectorAll("span")].findLast((label) => {
      const { left, right, top, bottom } = label.getBoundingClientRect();
      return x > left && x < right && y > top && y < bottom;
    })?.dataset.key;
  }
}
