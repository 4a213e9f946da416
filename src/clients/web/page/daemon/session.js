import { Signal } from "../signal.js";
import { Clock } from "../stream/clock.js";
import { Connection } from "../stream/connection.js";
import { Speaker } from "./speaker.js";
import { followStatus } from "./status.js";

/** @import { Character, Message, StreamEvent } from "../stream/decoder.js" */
/** @import { Argument } from "../stream/osc.js" */
/** @import { Status } from "./status.js" */

/** @typedef {StreamEvent & {character: string}} NamedEvent the name is empty for the scene's own */

const NO_FRAMES = 2;
const NO_AUDIO = 4;

/** All that the page knows of the daemon. Once that is lost, it knows nothing. */
export class Session {
  clock = new Clock();
  speaker = new Speaker(this.clock);
  /** @type {Map<number, Character>} those in the stream, by id */
  characters = new Map();
  /** @type {Status | null} */
  status = null;
  isLive = false;

  /** @type {Signal<[Message]>} */
  onMessage = new Signal();
  /** @type {Signal<[NamedEvent]>} when the frame that shows it is due */
  onEvent = new Signal();
  onStatus = new Signal();
  /** @type {Signal<[reason: string]>} also for each attempt to reconnect that fails */
  onLost = new Signal();
  /** @type {Signal<[text: string, character?: string]>} for the user to be told */
  onProblem = new Signal();

  /** @type {NamedEvent[]} those whose frames are still to be shown */
  #events = [];
  #subscription = "";
  #connection = new Connection(
    new URL("/stream", location.origin.replace(/^http/, "ws")),
    (message) => this.#receive(message),
    (reason) => this.#lose(reason),
  );

  constructor() {
    followStatus(
      () => this.isLive,
      (status) => {
        this.status = status;
        this.onStatus.emit();
      },
    );
  }

  /**
   * Gives what follows the address in the answer, or fails with the daemon's reason.
   * @param {string[]} path the parts of the address, which may hold any character
   * @param {Argument[]} values
   */
  async command(path, ...values) {
    return this.#connection.command(["", ...path].map(encodeURIComponent).join("/"), ...values);
  }

  /**
   * As `command`, but a refusal is shown to the user, and gives false.
   * @param {string[]} path
   * @param {Argument[]} values
   */
  async send(path, ...values) {
    try {
      await this.command(path, ...values);
      return true;
    } catch (error) {
      const character = path[0] === "character" ? path[1] : undefined;
      this.onProblem.emit(/** @type {Error} */ (error).message, character);
      return false;
    }
  }

  /**
   * Asks for no more of the stream than is used. It lasts until the daemon is lost.
   * @param {{names: string[], frames: boolean, audio: boolean}} wanted no names means all
   */
  subscribe({ names, frames, audio }) {
    const flags = (frames ? 0 : NO_FRAMES) | (audio ? 0 : NO_AUDIO);
    const subscription = JSON.stringify([names, flags]);
    if (subscription !== this.#subscription && this.#connection.narrow(names, flags)) {
      this.#subscription = subscription;
    }
  }

  /** @param {Message} message */
  #receive(message) {
    this.#absorb(message);
    this.onMessage.emit(message);
  }

  /** @param {Message} message */
  #absorb(message) {
    switch (message.type) {
      case "hello":
        this.isLive = true;
        return this.clock.restart(message.rate);
      case "character":
        return this.characters.set(message.character.id, message.character);
      case "removed":
        this.speaker.cancel(({ character }) => character === message.character.id);
        return this.characters.delete(message.character.id);
      case "tick":
        this.clock.observe(message.timeUs);
        this.speaker.update();
        return this.#raiseEvents(this.clock.nowUs());
      case "audio":
        return this.speaker.add(message.character.id, message);
      case "cancel":
        return this.speaker.cancel(
          ({ character, id }) => character === message.character.id && id === message.id,
          message.timeUs,
        );
      case "event":
        return this.#events.push({ ...message, character: message.character.name });
      case "scene-event":
        return this.#events.push({ ...message, character: "" });
    }
  }

  /** @param {number} untilUs */
  #raiseEvents(untilUs) {
    const due = this.#events.filter(({ timeUs }) => timeUs <= untilUs);
    this.#events = this.#events.filter(({ timeUs }) => timeUs > untilUs);
    due.forEach((event) => this.onEvent.emit(event));
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#raiseEvents(Infinity);
    this.speaker.cancel(() => true);
    this.characters.clear();
    this.#subscription = "";
    this.status = null;
    this.isLive = false;
    this.onLost.emit(reason);
    this.onStatus.emit();
  }
}
