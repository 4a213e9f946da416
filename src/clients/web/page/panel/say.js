import { find } from "./dom.js";

/** @import { StreamEvent } from "../stream/decoder.js" */

const MAX_FML_BYTES = 2 ** 20;

/**
 * A file's text, in whichever encoding it was saved.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const utf16 = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[(bytes[0] << 8) | bytes[1]];
  try {
    return new TextDecoder(utf16 ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The box in which FML is typed or dropped, and what became of it. */
export class SayBox {
  #text = find("fml", HTMLTextAreaElement);
  #outcome = find("fml-outcome", HTMLElement);
  /** @type {string | undefined} */
  #request;
  #say;

  /** @param {(document: string) => Promise<string>} say gives the request's id */
  constructor(say) {
    this.#say = say;
    find("say", HTMLElement).onclick = () => this.#submit();
    this.#text.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) {
        this.#submit();
      }
    };
    const chooser = find("fml-file", HTMLInputElement);
    find("fml-open", HTMLElement).onclick = () => chooser.click();
    chooser.onchange = () => this.#open(chooser.files?.[0]).then(() => (chooser.value = ""));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.dataTransfer?.files.length) {
        event.preventDefault();
        this.#open(event.dataTransfer.files[0]);
      }
    });
  }

  /** @param {StreamEvent} event */
  hear({ name, id, state, detail }) {
    if (name === "request" && id === this.#request) {
      this.#report(detail ? `${state}: ${detail}` : state, state === "failed");
    }
  }

  /** @param {File | undefined} file */
  async #open(file) {
    if (file && file.size > MAX_FML_BYTES) {
      this.#report(`${file.name} is larger than 1 MiB`, true);
    } else if (file) {
      this.#text.value = decode(new Uint8Array(await file.arrayBuffer()));
      this.#report(`opened ${file.name}`, false);
      this.#text.focus();
    }
  }

  async #submit() {
    this.#request = undefined;
    try {
      this.#request = await this.#say(this.#text.value);
      this.#report("sent", false);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.#report(message, true);
      this.#selectLine(Number(/:(\d+): /.exec(message)?.[1]));
    }
  }

  /** @param {number} number counted from 1; NaN for none */
  #selectLine(number) {
    const lines = this.#text.value.split("\n");
    if (number >= 1 && number <= lines.length) {
      const end = lines.slice(0, number).join("\n").length;
      this.#text.focus();
      this.#text.setSelectionRange(end - lines[number - 1].length, end);
    }
  }

  /**
   * @param {string} text
   * @param {boolean} failed
   */
  #report(text, failed) {
    this.#outcome.textContent = text;
    this.#outcome.classList.toggle("bad", failed);
    this.#outcome.closest("details")?.setAttribute("open", "");
  }
}
