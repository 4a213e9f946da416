import { find, make, offer, Rows } from "./dom.js";
import { playsMotions } from "./layers.js";

/** @import { CharacterStatus, MotionStatus, Send } from "../daemon/status.js" */

/** The clips and blend trees, each a button that plays it. */
export class MotionList {
  #layer = find("motion-layer", HTMLSelectElement);
  #mode = find("motion-mode", HTMLSelectElement);
  #owner = "";
  #rows;

  /** @param {Send} send */
  constructor(send) {
    this.#rows = new Rows(
      find("motions", HTMLElement),
      (/** @type {MotionStatus} */ motion) => motion,
      ({ name, kind, duration }) => {
        const note = make(
          "span",
          { className: "note" },
          kind === "clip" ? `${duration?.toFixed(1)} s` : "tree",
        );
        const onclick = () => send(["layer", this.#layer.value, this.#mode.value], name);
        return { element: make("button", { value: name, onclick }, name, " ", note) };
      },
    );
  }

  /** @param {CharacterStatus | undefined} character */
  show(character) {
    const { layers = [], motions = [], name = "" } = character ?? {};
    if (name !== this.#owner) {
      this.#owner = name;
      offer(this.#layer, []);
    }
    const players = layers.filter(playsMotions);
    const preferred = players.findLast((layer) => !layer.motion) ?? players.at(-1);
    offer(
      this.#layer,
      players.map((layer) => layer.name),
      preferred?.name,
    );
    this.#rows.show(players.length > 0 ? motions : []);
  }
}
