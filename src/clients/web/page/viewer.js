import { find, offer, setText } from "./panel/dom.js";
import { Log } from "./panel/log.js";
import { Panel } from "./panel/panel.js";
import { SayBox } from "./panel/say.js";
import { MAX_FIGURES, Stage } from "./scene/stage.js";
import { Speaker } from "./speaker.js";
import { followStatus } from "./status.js";
import { Clock } from "./stream/clock.js";
import { Connection } from "./stream/connection.js";

/** @import { Send, Status } from "./status.js" */
/** @import { Message } from "./stream/decoder.js" */

/** Joins the daemon's stream and status to the stage and the panel. */
export class Viewer {
  #clock = new Clock();
  #log = new Log();
  #choice = find("character", HTMLSelectElement);
  #link = find("link", HTMLElement);
  #canvas = find("canvas", HTMLCanvasElement);
  /** @type {Status} */
  #status = { character_count: 0, characters: [] };
  /** @type {Extract<Message, {type: "event"}>[]} those whose frames are still to be shown */
  #events = [];
  /** @type {string[]} the characters that the stream is narrowed to; none for all */
  #narrowed = [];
  #drawnMs = 0;
  #preferred;
  #connection;
  #panel;
  #sayBox;

  /**
   * @param {string | undefined} preferred the character to select at first
   * @param {() => void} onClick for a click in the picture
   */
  constructor(preferred, onClick) {
    this.#preferred = preferred;
    this.speaker = new Speaker(this.#clock);
    this.stage = new Stage(this.#canvas, onClick, ({ name }, problem) =>
      this.#log.problem(name, problem),
    );
    this.#panel = new Panel(this.send);
    this.#sayBox = new SayBox(async (text) => (await this.#command(["fml"], text))[0]);
    this.#connection = new Connection(
      new URL("/stream", location.href.replace(/^http/, "ws").replace(/#.*/, "")),
      (message) => this.#receive(message),
      (reason) => this.#lose(reason),
    );
    this.#choice.onchange = () => this.#showStatus(this.#status);
    followStatus((status) => this.#showStatus(status));
    requestAnimationFrame((nowMs) => this.#draw(nowMs));
  }

  get selected() {
    return this.#choice.value;
  }

  set selected(name) {
    this.#choice.value = name;
    this.#showStatus(this.#status);
  }

  /** @type {Send} */
  send = (path, ...values) => {
    this.#command(path, ...values).catch((error) =>
      this.#log.problem(this.selected, error.message),
    );
  };

  /**
   * @param {string[]} path
   * @param {(string | number)[]} values
   */
  #command(path, ...values) {
    const address = ["", "character", this.selected, ...path].map(encodeURIComponent).join("/");
    return this.#connection.command(address, ...values);
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.type) {
      case "hello":
        this.#clock.restart(message.rate);
        return this.#showLink("live", true);
      case "character":
        return this.stage.add(message.character);
      case "removed":
        this.speaker.cancel(({ character }) => character === message.character.id);
        return this.stage.remove(message.character.id);
      case "frame":
        return this.stage.figure(message.character.id)?.track.add(message);
      case "tick":
        return this.#tick(message.timeUs);
      case "audio":
        return this.speaker.add(message.character.id, message);
      case "cancel": {
        const { character, id, timeUs } = message;
        return this.speaker.cancel(
          (speech) => speech.character === character.id && speech.id === id,
          timeUs,
        );
      }
      case "event":
        this.#events.push(message);
    }
  }

  /** @param {number} timeUs */
  #tick(timeUs) {
    this.#clock.observe(timeUs);
    this.speaker.update();
    this.#raiseEvents(this.#clock.nowUs());
  }

  /** @param {number} untilUs */
  #raiseEvents(untilUs) {
    for (const event of this.#events.filter(({ timeUs }) => timeUs <= untilUs)) {
      this.#log.event(event.character.name, event);
      this.#sayBox.hear(event);
    }
    this.#events = this.#events.filter(({ timeUs }) => timeUs > untilUs);
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#raiseEvents(Infinity);
    this.speaker.cancel(() => true);
    this.stage.clear();
    this.#narrowed = [];
    this.#showLink(`${reason}; reconnecting`, false);
  }

  /**
   * @param {string} text
   * @param {boolean} live
   */
  #showLink(text, live) {
    setText(this.#link, text);
    this.#link.classList.toggle("good", live);
  }

  /** @param {Status} status */
  #showStatus(status) {
    this.#status = status;
    const names = status.characters.map(({ name }) => name);
    offer(this.#choice, names, this.#preferred);
    this.#panel.show(status.characters.find(({ name }) => name === this.selected));
    for (const { name, joint_owners: owners } of status.characters) {
      this.stage.figureNamed(name)?.skeleton.paint(owners ?? []);
    }
    this.#narrow(status.character_count > MAX_FIGURES ? names : []);
  }

  /** @param {string[]} crowd every character's name if there are too many to draw, else none */
  #narrow(crowd) {
    const others = crowd.filter((name) => name !== this.selected).slice(0, MAX_FIGURES - 1);
    const names = crowd.length > 0 ? [this.selected, ...others] : [];
    if (
      JSON.stringify(names) !== JSON.stringify(this.#narrowed) &&
      this.#connection.narrow(names)
    ) {
      this.#narrowed = names;
    }
  }

  /** @param {number} nowMs */
  #draw(nowMs) {
    requestAnimationFrame((nextMs) => this.#draw(nextMs));
    this.stage.draw(this.#clock.nowUs(), (nowMs - this.#drawnMs) / 1000, this.selected);
    this.#drawnMs = nowMs;
    const { figures } = this.stage;
    const ready = figures.every((figure) => figure.loaded && figure.object.visible);
    this.#canvas.ariaBusy = `${!(ready && this.stage.figureNamed(this.selected))}`;
  }
}
