import { find, make } from "../panel/dom.js";
import { canRemake, withHeight, wrap } from "./thing.js";

/** @import { Room } from "./room.js" */
/** @import { Measures, Thing } from "./thing.js" */

/** @type {(keyof Measures)[]} */
const MEASURES = ["x", "y", "z", "yaw", "width", "height", "depth"];
const SIZES = ["width", "height", "depth"];

/**
 * Takes a decimal comma too, which a number field would drop or refuse by the browser's language.
 * @param {string} text
 * @returns {number} NaN for anything else
 */
function parseNumber(text) {
  return Number(text.trim().replace(",", ".").replace("\u2212", "-") || NaN);
}

/**
 * @param {Thing} thing
 * @param {keyof Measures} measure
 * @param {number} value
 */
function changesFor(thing, measure, value) {
  return measure === "height"
    ? withHeight(thing, value)
    : { [measure]: measure === "yaw" ? wrap(value) : value };
}

/**
 * Leaves alone what the user is in the middle of typing.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function fill(input, value) {
  if (input !== document.activeElement || input.value === input.defaultValue) {
    input.defaultValue = value;
    if (input.value !== value) {
      input.value = value;
    }
  }
}

/** The chosen thing's name and measures, as fields. */
export class Inspector {
  #name = find("thing-name", HTMLInputElement);
  #solid = find("thing-solid", HTMLInputElement);
  #fields = MEASURES.map((measure) => this.#makeField(measure));
  #room;
  #onProblem;

  /**
   * @param {Room} room
   * @param {(text: string) => void} onProblem
   */
  constructor(room, onProblem) {
    this.#room = room;
    this.#onProblem = onProblem;
    find("measures", HTMLElement).prepend(...this.#fields.map(({ label }) => label));
    this.#onEntry(this.#name, (thing, text) => ({ name: text.trim() || thing.name }));
    this.#solid.onchange = () =>
      room.chosen && room.change(room.chosen, { solid: this.#solid.checked });
    find("thing-remove", HTMLElement).onclick = () => room.chosen && room.remove(room.chosen);
    room.onChange.listen(() => this.#show());
  }

  /** @param {keyof Measures} measure */
  #makeField(measure) {
    const isSize = SIZES.includes(measure);
    const input = make("input", { id: `thing-${measure}`, autocomplete: "off" });
    const unit = make("span", { className: "unit" }, measure === "yaw" ? "°" : "m");
    this.#onEntry(input, (thing, text) => {
      const value = parseNumber(text);
      if (Number.isFinite(value) && !(isSize && value < 0)) {
        return changesFor(thing, measure, value);
      }
      this.#onProblem(`${measure}: expected a number${isSize ? " from 0 up" : ""}, not "${text}"`);
      return null;
    });
    return { measure, isSize, input, label: make("label", {}, measure, input, unit) };
  }

  /**
   * @param {HTMLInputElement} input
   * @param {(thing: Thing, text: string) => Partial<Thing> | null} read null refuses the text
   */
  #onEntry(input, read) {
    input.onchange = () => {
      const thing = this.#room.chosen;
      const changes = thing && read(thing, input.value);
      input.value = input.defaultValue;
      if (thing && changes) {
        this.#room.change(thing, changes);
      }
    };
  }

  #show() {
    const thing = this.#room.chosen;
    find("inspector", HTMLElement).hidden = !thing;
    if (!thing) {
      return;
    }
    const isObject = thing.kind === "object";
    fill(this.#name, thing.name);
    this.#name.readOnly = !canRemake(thing);
    this.#name.title = canRemake(thing) ? "" : "The configuration file names this one";
    this.#solid.checked = thing.solid;
    find("thing-solid-label", HTMLElement).hidden = !isObject;
    for (const { measure, isSize, input, label } of this.#fields) {
      label.hidden = isSize && !isObject;
      fill(input, `${Number(thing[measure].toFixed(3))}`);
    }
  }
}
