import { layerRows, parameterRows } from "./layers.js";
import { MotionList } from "./motions.js";
import { sourceRows } from "./sources.js";

/** @import { CharacterStatus, Send } from "../status.js" */

/** The sections that show the selected character's status. */
export class Panel {
  #layers;
  #parameters;
  #motions;
  #sources = sourceRows();

  /** @param {Send} send */
  constructor(send) {
    this.#layers = layerRows(send);
    this.#parameters = parameterRows(send);
    this.#motions = new MotionList(send);
  }

  /** @param {CharacterStatus | undefined} character */
  show(character) {
    const { layers = [], parameters = [], motions = [], greta, face } = character ?? {};
    this.#layers.show(layers);
    this.#parameters.show(parameters);
    this.#motions.show({ layers, motions });
    this.#sources.show([
      { title: "GRETA", status: greta },
      { title: "Face tracking", status: face },
    ]);
  }
}
