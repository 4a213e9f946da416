/** The list of characters, and the sections that show the selected one's layers and sources. */
import { playsRecording } from "../daemon/status.js";
import { find, setText } from "./dom.js";
import { layerRows, parameterRows } from "./layers.js";
import { MotionList } from "./motions.js";
import { sourceRows } from "./sources.js";

/** @import { Status } from "../daemon/status.js" */
/** @import { App } from "../main.js" */

/**
 * @param {Status} status
 * @param {string} name which it does not list
 */
function explainAbsence({ characters, character_count: count }, name) {
  if (count === 0) {
    return "There is no character.";
  }
  const where = count > characters.length ? `among the first ${characters.length}` : "in the room";
  return `${name} is not ${where}. Select another character.`;
}

/** @param {App} app */
function startChoice({ session, selection }) {
  const choice = find("character", HTMLSelectElement);
  choice.onchange = () => selection.select(choice.value);
  find("reset", HTMLElement).onclick = () => selection.send(["reset"]);
  let shown = "";
  selection.onChange.listen(() => {
    const { character, name } = selection;
    const names = session.status?.characters.map((each) => each.name) ?? [];
    const offered = character ? names : [name, ...names];
    if (JSON.stringify([name, offered]) !== shown) {
      shown = JSON.stringify([name, offered]);
      choice.replaceChildren(
        ...offered.map((each) => new Option(each, each, false, each === name)),
      );
    }
    const absence = session.status && !character ? explainAbsence(session.status, name) : "";
    setText(find("absence", HTMLElement), absence);
    find("reset", HTMLButtonElement).disabled = !character;
    find("of-character", HTMLFieldSetElement).disabled = !character;
  });
}

/** @param {App} app */
export function startPanel(app) {
  const { session, selection } = app;
  const [layers, parameters] = [layerRows(selection.send), parameterRows(selection.send)];
  const [motions, sources] = [new MotionList(selection.send), sourceRows()];
  startChoice(app);
  selection.onChange.listen(() => {
    const { character, name } = selection;
    layers.show(character?.layers ?? [], name);
    parameters.show(character?.parameters.filter(({ trigger }) => !trigger) ?? [], name);
    motions.show(character);
    const { status } = session;
    sources.show(
      status && character
        ? [
            {
              title: "GRETA",
              status: character.greta,
              isRecording: playsRecording(status, character),
            },
            { title: "Face tracking", status: character.face },
          ]
        : [],
    );
  });
}
