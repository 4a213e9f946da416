import { Quaternion, Vector3 } from "three";
import { find, make } from "../panel/dom.js";
import { DEGREE, isBox, keyOf, quaternionOf } from "../room/thing.js";
import { heighten, lift, move, stretch, turn } from "./drags.js";

/** @import { Room } from "../room/room.js" */
/** @import { Thing } from "../room/thing.js" */
/** @import { Drag } from "./drags.js" */
/** @import { Picker } from "./picker.js" */

/** @typedef {{name: string, drag: Drag, at: (thing: Thing) => Vector3 | undefined}} Handle */

export const CLICK_SLOP_PIXELS = 5;
const TURN_HANDLE_METRES = 0.45; /* before a thing's front */

/**
 * A point of a box, in halves of its size from its centre.
 * @param {Thing} thing
 * @param {number[]} halves
 */
function onBox(thing, [x, y, z]) {
  const offset = new Vector3(x * thing.width, y * thing.height, z * thing.depth).divideScalar(2);
  return isBox(thing)
    ? offset.applyQuaternion(new Quaternion(...quaternionOf(thing))).add(thing)
    : undefined;
}

/** @param {Thing} thing */
function beforeFront(thing) {
  const offset = new Vector3(0, -thing.height / 2, thing.depth / 2 + TURN_HANDLE_METRES);
  return offset.applyAxisAngle(new Vector3(0, 1, 0), thing.yaw * DEGREE).add(thing);
}

/** @type {Handle[]} */
const HANDLES = [
  ...[-1, 1].flatMap((x) =>
    [-1, 1].map((z) => ({
      name: "resize",
      drag: stretch(x, z),
      at: (/** @type {Thing} */ thing) => onBox(thing, [x, -1, z]),
    })),
  ),
  { name: "height", drag: heighten, at: (thing) => onBox(thing, [0, 1, 0]) },
  {
    name: "lift",
    drag: lift,
    at: (thing) =>
      thing.kind === "object" && !isBox(thing) ? new Vector3().copy(thing) : undefined,
  },
  {
    name: "turn",
    drag: turn,
    at: (thing) => (thing.kind === "character" || isBox(thing) ? beforeFront(thing) : undefined),
  },
];

/** Dragging things and their handles, in the Room tab. */
export class Arranger {
  #canvas = find("canvas", HTMLElement);
  #bin = find("bin", HTMLElement);
  #handles = HANDLES.map((handle) => this.#makeHandle(handle));
  #room;
  #picker;
  #onDrag;

  /**
   * @param {Room} room
   * @param {Picker} picker
   * @param {() => void} onDrag as each drag begins
   */
  constructor(room, picker, onDrag) {
    this.#room = room;
    this.#picker = picker;
    this.#onDrag = onDrag;
    find("handles", HTMLElement).append(...this.#handles.map(({ element }) => element));
  }

  /** @param {Thing | undefined} thing */
  showHandles(thing) {
    this.#handles.forEach(({ element, at }) => this.#picker.pin(element, thing && at(thing)));
  }

  /**
   * @param {PointerEvent} press
   * @param {Thing} thing
   * @param {Vector3} grip where it was pressed
   */
  grab(press, thing, grip) {
    this.#takeFocus();
    this.#room.choose(thing);
    this.#drag(press, grip, press.shiftKey ? lift : move);
  }

  /** @param {Handle} handle */
  #makeHandle({ name, drag, at }) {
    const element = make("span", { className: name, title: name, hidden: true });
    element.onpointerdown = (press) => {
      this.#takeFocus();
      const grip = this.#room.chosen && at(this.#room.chosen);
      if (grip) {
        this.#drag(press, grip, drag);
      }
    };
    return { element, at };
  }

  /** This enters what is being typed in a field, while the thing that it is for is still chosen. */
  #takeFocus() {
    this.#canvas.focus({ focusVisible: false });
  }

  /**
   * Drags the chosen thing.
   * @param {PointerEvent} press
   * @param {Vector3} grip
   * @param {Drag} drag
   */
  #drag(press, grip, drag) {
    const [canvas, thing] = [this.#canvas, this.#room.chosen];
    if (!thing) {
      return;
    }
    const changesAt = drag(this.#picker, thing, press, grip);
    const ended = new AbortController();
    let [hasBegun, last] = [false, ""];

    /** @param {PointerEvent} event */
    const onMove = (event) => {
      const pixels = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (event.pointerId !== press.pointerId || (!hasBegun && pixels <= CLICK_SLOP_PIXELS)) {
        return;
      }
      hasBegun = true;
      this.#onDrag();
      this.#bin.hidden = drag !== move;
      const isOverBin = document.elementFromPoint(event.clientX, event.clientY) === this.#bin;
      this.#bin.classList.toggle("over", isOverBin);
      const [changes, present] = [changesAt(event), this.#room.find(keyOf(thing))];
      if (present && changes && !isOverBin && JSON.stringify(changes) !== last) {
        this.#room.change(present, changes, last !== "");
        last = JSON.stringify(changes);
      }
    };
    const onEnd = () => {
      ended.abort();
      if (hasBegun && this.#bin.classList.contains("over")) {
        this.#discard(thing, last !== "");
      }
      this.#bin.hidden = true;
    };
    press.preventDefault();
    canvas.setPointerCapture(press.pointerId);
    canvas.addEventListener("pointermove", onMove, { signal: ended.signal });
    canvas.addEventListener("lostpointercapture", onEnd, { signal: ended.signal });
  }

  /**
   * The way to the bin is taken back first, so that Undo puts the thing where it stood.
   * @param {Thing} thing
   * @param {boolean} hasMoved
   */
  async #discard(thing, hasMoved) {
    if (hasMoved) {
      await this.#room.undo();
    }
    this.#room.remove(thing);
  }
}
