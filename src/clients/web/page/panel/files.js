/** Files that are dropped on the page or opened: a sound is spoken, and text goes in the Say box. */
import { find } from "./dom.js";

/** @import { App } from "../main.js" */
/** @import { SayBox } from "./say.js" */

const MAX_TEXT_BYTES = 2 ** 20;
const SOUND_NAME = /\.(wav|flac|og[ga]|opus|mp3|m4a|aif[fc]?|au|caf)$/i;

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

/**
 * @param {File} file
 * @param {App} app
 * @param {SayBox} sayBox
 * @returns {Promise<string | undefined>} what is wrong with it
 */
async function take(file, { selection, log }, sayBox) {
  if (!selection.character) {
    return `there is no character to give ${file.name} to`;
  }
  if (file.type.startsWith("audio/") || SOUND_NAME.test(file.name)) {
    log.notify(`${selection.name} speaks ${file.name}`);
    return sayBox.speak(file);
  }
  const text = decode(new Uint8Array(await file.slice(0, MAX_TEXT_BYTES).arrayBuffer()));
  if (text.includes("\0")) {
    return `${file.name} is not a sound, FML or text; the configuration names avatars and models`;
  }
  if (/<animblend[\s>]/.test(text)) {
    return `${file.name} is a configuration; start it with animblend serve --config`;
  }
  if (file.size > MAX_TEXT_BYTES) {
    return `${file.name} is larger than the limit of 1 MiB`;
  }
  sayBox.open(file.name, text);
  return undefined;
}

/**
 * @param {App} app
 * @param {SayBox} sayBox
 */
export function acceptFiles(app, sayBox) {
  /** @param {File[]} files */
  const takeAll = async (files) => {
    for (const file of files) {
      const problem = await take(file, app, sayBox).catch(() => `${file.name} cannot be read`);
      if (problem) {
        app.session.onProblem.emit(problem);
      }
    }
  };
  const chooser = find("file", HTMLInputElement);
  find("open-file", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => takeAll([...(chooser.files ?? [])]).then(() => (chooser.value = ""));

  const target = find("drop", HTMLElement);
  addEventListener("dragenter", ({ dataTransfer }) => {
    target.hidden = !dataTransfer?.types.includes("Files");
  });
  target.ondragleave = () => (target.hidden = true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    target.hidden = true;
    if (event.dataTransfer?.files.length) {
      event.preventDefault();
      takeAll([...event.dataTransfer.files]);
    }
  });
}
