import { speakFile } from "../daemon/sound-file.js";
import { playsRecording } from "../daemon/status.js";
import { find, setText } from "./dom.js";
import { Outcomes } from "./outcomes.js";

/** @import { CharacterStatus, Status } from "../daemon/status.js" */
/** @import { App } from "../main.js" */

const RECORDING = "GRETA is only a recording in the demo";

/** @param {string} text */
const isFml = (text) => /^\s*(<[a-zA-Z?!]|greta:)/.test(text);

/**
 * Who would speak the text. `isFutile` if the daemon would only wait for the demo's GRETA.
 * @param {Status} status
 * @param {CharacterStatus} character
 * @param {string} text
 * @returns {{hint: string, isFutile?: boolean}}
 */
function prospects(status, character, text) {
  const { name, template, greta } = character;
  const hasVoice = status.voices.some((voice) => voice.character === (template ?? name));
  const isRecording = playsRecording(status, character);
  if (hasVoice && !isFml(text)) {
    return { hint: `${isRecording ? `${RECORDING}. ` : ""}Words go to the character's own voice.` };
  }
  if (isRecording) {
    const cure = isFml(text)
      ? "FML needs a live one."
      : "For typed words, install espeak-ng and start the demo again. A sound file works now.";
    return { hint: `${RECORDING}. ${cure}`, isFutile: true };
  }
  if (!status.greta.some((link) => link.character === name)) {
    const lack = isFml(text) ? "no link to GRETA" : "no voice and no link to GRETA";
    return { hint: `${name} has ${lack}, but can speak a sound file.` };
  }
  return {
    hint: greta?.connected ? "GRETA speaks this." : "This needs GRETA, which is not connected.",
  };
}

/** The box in which words or FML are typed. */
export class SayBox {
  #text = find("words", HTMLTextAreaElement);
  #outcomes;
  #app;

  /** @param {App} app */
  constructor(app) {
    const { selection, switches } = app;
    this.#app = app;
    this.#outcomes = new Outcomes(app);
    find("say", HTMLElement).onclick = () => this.#submit();
    find("stop", HTMLElement).onclick = () => selection.send(["stop"]);
    find("unmute", HTMLElement).onclick = () => switches.sound.set(true);
    this.#text.oninput = () => this.#showProspects();
    this.#text.onkeydown = (event) => {
      const isNewLine = event.shiftKey || event.isComposing || isFml(this.#text.value);
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey || !isNewLine)) {
        event.preventDefault();
        this.#submit();
      }
    };
    selection.onChange.listen(() => this.#showProspects());
  }

  /**
   * Puts a file's text in the box, and brings that into view.
   * @param {string} name
   * @param {string} text
   */
  open(name, text) {
    const { switches, selection } = this.#app;
    switches.controls.set(true);
    switches.tab.pick("direct");
    this.#text.closest("details")?.setAttribute("open", "");
    this.#text.value = text;
    this.#showProspects();
    this.#outcomes.report(selection.name, `opened ${name}`);
    this.#text.focus();
  }

  /**
   * @param {File} file
   * @returns {Promise<string | undefined>} why it was refused
   */
  speak(file) {
    return this.#request((name, id) => speakFile(this.#app.session, name, id, file));
  }

  get #prospects() {
    const [{ status }, { character }] = [this.#app.session, this.#app.selection];
    return status && character ? prospects(status, character, this.#text.value) : { hint: "" };
  }

  #showProspects() {
    setText(find("say-hint", HTMLElement), this.#prospects.hint);
    this.#text.classList.toggle("code", isFml(this.#text.value));
  }

  async #submit() {
    const { session, selection } = this.#app;
    const text = this.#text.value;
    if (!text.trim()) {
      this.#outcomes.report(selection.name, "Type something to say first.", true);
    } else if (this.#prospects.isFutile) {
      this.#outcomes.report(selection.name, `Not sent: ${RECORDING}.`, true);
    } else {
      const refusal = await this.#request((name, id) =>
        session.command(["character", name, isFml(text) ? "fml" : "say"], text, id),
      );
      this.#selectLine(Number(/:(\d+): /.exec(refusal ?? "")?.[1]));
    }
  }

  /**
   * @param {(character: string, id: string) => Promise<unknown>} send
   * @returns {Promise<string | undefined>} why it was refused
   */
  async #request(send) {
    const { session, selection } = this.#app;
    const { name, character } = selection;
    const id = `viewer-${Date.now().toString(36)}`;
    this.#outcomes.report(name, "sent", false, id);
    try {
      /* Speech takes turns, and the demo's recording would keep the user waiting. */
      if (session.status?.demo === name && character?.greta?.requests?.length) {
        await session.command(["character", name, "stop"]);
      }
      await send(name, id);
      return undefined;
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.#outcomes.report(name, message, true);
      return message;
    }
  }

  /** @param {number} number counted from 1; NaN for none */
  #selectLine(number) {
    const box = this.#text;
    const lines = box.value.split("\n");
    if (number >= 1 && number <= lines.length) {
      const end = lines.slice(0, number).join("\n").length;
      box.focus();
      box.setSelectionRange(end - lines[number - 1].length, end);
      /* FML is not wrapped, so its lines are all as high. */
      const lineHeight = parseFloat(getComputedStyle(box).lineHeight);
      box.scrollTo(0, number * lineHeight - box.clientHeight / 2);
      find("outcome", HTMLElement).scrollIntoView({ block: "nearest" });
    }
  }
}
