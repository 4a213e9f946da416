import { actionButtons } from "../panel/actions.js";
import { find, make, makeButton } from "../panel/dom.js";

/** @import { Selection } from "../daemon/selection.js" */
/** @import { Target } from "../panel/actions.js" */

const GAP_PIXELS = 14;

/** What can be done with what was clicked, beside the click. */
export class Menu {
  /** @type {Target | undefined} while it is open */
  target;
  #element = find("menu", HTMLElement);
  #selection;

  /** @param {Selection} selection */
  constructor(selection) {
    this.#selection = selection;
    this.#element.onclick = ({ target }) => target instanceof HTMLButtonElement && this.close();
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    addEventListener(
      "pointerdown",
      ({ target }) => target instanceof Node && !this.#element.contains(target) && this.close(),
      { capture: true },
    );
  }

  /**
   * @param {MouseEvent} click on the canvas
   * @param {Target} target
   */
  open(click, target) {
    const selection = this.#selection;
    const name = "name" in target ? target.name : "here";
    const isOwn = target.kind === "character" && name === selection.name;
    const buttons = actionButtons(selection, isOwn ? undefined : () => target);
    if (target.kind === "character" && !isOwn) {
      const select = makeButton(`Direct ${name}`, () => selection.select(name));
      buttons.push(Object.assign(select, { className: "wide" }));
    }
    if (buttons.length > 0) {
      const title = isOwn || !selection.character ? name : `${selection.name} → ${name}`;
      this.#element.replaceChildren(make("strong", { className: "wide" }, title), ...buttons);
      this.#element.hidden = false;
      this.target = target;
      this.#place(click);
    }
  }

  close() {
    this.#element.hidden = true;
    this.target = undefined;
  }

  /** @param {KeyboardEvent} event an Escape that closes it is not also the wizard's Stop */
  #onKey(event) {
    if (event.key === "Escape" && this.target) {
      event.stopPropagation();
      this.close();
    }
  }

  /**
   * Never under the pointer, where the second click of a double click would press a button.
   * @param {MouseEvent} click
   */
  #place({ clientX, clientY }) {
    const { offsetWidth: width, offsetHeight: height, style } = this.#element;
    const fitsBelow = clientY + GAP_PIXELS + height < innerHeight;
    const left = Math.min(clientX + GAP_PIXELS, innerWidth - width - GAP_PIXELS);
    style.left = `${Math.max(left, 0)}px`;
    style.top = `${fitsBelow ? clientY + GAP_PIXELS : clientY - GAP_PIXELS - height}px`;
  }
}
