import { find, make } from "./dom.js";

/** @import { StreamEvent } from "../stream/decoder.js" */

const MAX_ENTRIES = 200;
const NOTICE_MS = 6000;

/** Events and problems, the newest first. */
export class Log {
  #list = find("log", HTMLElement);
  #notice = find("notice", HTMLElement);
  #noticeTimer = 0;

  /**
   * @param {string} character
   * @param {StreamEvent} event
   */
  event(character, { timeUs, name, id, state, detail }) {
    const text = [name, id, state].filter(Boolean).join(" ") + (detail && `: ${detail}`);
    this.#add((timeUs / 1e6).toFixed(2), character, text, state === "failed" || state === "lost");
  }

  /**
   * Also shows it over the picture for a while.
   * @param {string} character
   * @param {string} text
   */
  problem(character, text) {
    this.#add("", character, text, true);
    this.#notice.textContent = text;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (this.#notice.textContent = ""), NOTICE_MS);
  }

  /**
   * @param {string} time
   * @param {string} character
   * @param {string} text
   * @param {boolean} bad
   */
  #add(time, character, text, bad) {
    const words = make(
      "span",
      { className: bad ? "bad" : "" },
      make("strong", {}, character),
      " ",
      text,
    );
    this.#list.prepend(make("li", {}, make("span", { className: "note" }, time), words));
    this.#list.children[MAX_ENTRIES]?.remove();
  }
}
