import { find, make } from "./dom.js";

/** @import { NamedEvent, Session } from "../daemon/session.js" */

const MAX_ENTRIES = 200;
const NOTICE_MS = 8000;
/** The user asked for something, and it did not happen. */
const FAILURES = ["failed", "blocked", "unreachable"];

/** Events and problems, the newest first. Failures also show over the page for a while. */
export class Log {
  #list = find("log", HTMLElement);
  #notice = find("notice", HTMLElement);
  #noticeTimer = 0;

  /** @param {Session} session */
  constructor(session) {
    session.onEvent.listen((event) => this.#addEvent(event, Boolean(session.status?.demo)));
    session.onProblem.listen((text, character = "") => {
      this.#add("", character, text, "bad");
      this.notify(character ? `${character}: ${text}` : text, true);
    });
    this.#notice.onclick = () => this.notify("");
  }

  /**
   * @param {string} text
   * @param {boolean} [isBad]
   */
  notify(text, isBad = false) {
    this.#notice.textContent = text;
    this.#notice.classList.toggle("bad", isBad);
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (this.#notice.textContent = ""), NOTICE_MS);
  }

  /**
   * @param {NamedEvent} event
   * @param {boolean} isDemo whose own cue ends by failing, when the user takes over
   */
  #addEvent({ character, timeUs, name, id, state, detail }, isDemo) {
    const text = [name, id, state].filter(Boolean).join(" ") + (detail && `: ${detail}`);
    const hasFailed = FAILURES.includes(state) && !(isDemo && name === "cue");
    const style = hasFailed || state === "lost" ? "bad" : character ? "" : "of-scene";
    this.#add((timeUs / 1e6).toFixed(2), character, text, style);
    if (hasFailed) {
      this.notify(character ? `${character}: ${text}` : text, true);
    }
  }

  /**
   * @param {string} time
   * @param {string} character
   * @param {string} text
   * @param {string} className
   */
  #add(time, character, text, className) {
    const words = make("span", { className }, make("strong", {}, character), " ", text);
    this.#list.prepend(make("li", {}, make("span", { className: "note" }, time), words));
    this.#list.children[MAX_ENTRIES]?.remove();
  }
}
