import { option, setOption } from "../options.js";
import { Signal } from "../signal.js";

/** @import { Session } from "./session.js" */
/** @import { Send } from "./status.js" */

/**
 * The character that commands go to. Only the user changes it: while that character is absent,
 * commands go to nobody.
 */
export class Selection {
  /** Empty until there has been a character to select. */
  name = option("character") ?? "";
  /** Also for each new status. */
  onChange = new Signal();
  #isSettled = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.onStatus.listen(() => {
      this.#settle();
      this.onChange.emit();
    });
  }

  get character() {
    return this.#session.status?.characters.find(({ name }) => name === this.name);
  }

  /** @param {string} name */
  select(name) {
    this.name = name;
    setOption("character", name);
    this.onChange.emit();
  }

  /** @type {Send} */
  send = (path, ...values) => this.#session.send(["character", this.name, ...path], ...values);

  /** Once only: the name in the address may be in another case, or be left out for the first. */
  #settle() {
    const names = this.#session.status?.characters.map(({ name }) => name) ?? [];
    if (this.#isSettled || names.length === 0) {
      return;
    }
    this.#isSettled = true;
    const alike = names.filter((name) => name.toLowerCase() === this.name.toLowerCase());
    this.select(alike.length === 1 ? alike[0] : this.name || names[0]);
  }
}
