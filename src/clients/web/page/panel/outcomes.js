import { find, setText } from "./dom.js";

/** @import { App } from "../main.js" */

/** @typedef {{id: string, text: string, isBad: boolean}} Outcome `id` is empty once it is over */

const ENDINGS = ["finished", "interrupted", "failed"];

/** What became of the latest thing that each character was given to say from this page. */
export class Outcomes {
  /** @type {Map<string, Outcome>} */
  #outcomes = new Map();
  #selection;

  /** @param {App} app */
  constructor({ session, selection }) {
    this.#selection = selection;
    selection.onChange.listen(() => this.#show());
    session.onEvent.listen(({ character, name, id, state, detail }) => {
      if (name === "request" && id === this.#outcomes.get(character)?.id) {
        const text = detail ? `${state}: ${detail}` : state;
        this.report(character, text, state === "failed", ENDINGS.includes(state) ? "" : id);
      }
    });
    session.onLost.listen(() => {
      for (const [character, { id }] of this.#outcomes) {
        if (id) {
          this.report(character, "the daemon was lost before this ended", true);
        }
      }
    });
  }

  /**
   * @param {string} character
   * @param {string} text
   * @param {boolean} [isBad]
   * @param {string} [id] of a request whose events are to be followed from now on
   */
  report(character, text, isBad = false, id = "") {
    this.#outcomes.set(character, { id, text, isBad });
    this.#show();
  }

  #show() {
    const { text = "", isBad = false } = this.#outcomes.get(this.#selection.name) ?? {};
    const line = find("outcome", HTMLElement);
    setText(line, text);
    line.classList.toggle("bad", isBad);
  }
}
