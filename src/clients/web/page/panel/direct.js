/** The Direct tab, but for its Say box. */
import { keyOf } from "../room/thing.js";
import { actionButtons } from "./actions.js";
import { find, make, makeButton, onSubmit, Rows, setText } from "./dom.js";
import { makeSlider } from "./slider.js";
import { listThings } from "./things.js";

/** @import { Selection } from "../daemon/selection.js" */
/** @import { LayerStatus, ParameterStatus } from "../daemon/status.js" */
/** @import { App } from "../main.js" */

const MAX_ALIVE = 2;

/** @param {App} app */
function startTargets({ room, selection }) {
  const showThings = listThings("targets", room);
  const buttons = find("actions", HTMLElement);
  const show = () => {
    const own = room.find(keyOf({ kind: "character", name: selection.name }));
    showThings(room.things.filter((thing) => thing !== own));
    const offered = actionButtons(selection, () =>
      room.chosen?.kind === "character" && room.chosen.name === selection.name
        ? undefined
        : room.chosen,
    );
    if (offered.map(({ value }) => value).join("") !== buttons.textContent) {
      buttons.replaceChildren(...offered);
    }
    buttons.hidden = room.things.length < 2;
  };
  room.onChange.listen(show);
  selection.onChange.listen(show);
}

/** @param {App} app */
function startPlaces(app) {
  const coordinate = (/** @type {string} */ id) => find(id, HTMLInputElement).valueAsNumber;
  onSubmit("walk", () => app.selection.send(["walk"], coordinate("walk-x"), coordinate("walk-z")));
  find("look-here", HTMLElement).onclick = () =>
    app.picture && app.selection.send(["look"], ...app.picture.eye);
}

/** @param {Selection} selection */
function startBody(selection) {
  find("own-actions", HTMLElement).append(...actionButtons(selection));
  const alive = new Rows(
    find("alive", HTMLElement),
    () => null,
    () => {
      const { element, report } = makeSlider({ label: "idle life", max: MAX_ALIVE }, (amount) =>
        selection.send(["alive"], amount),
      );
      return { element, update: report };
    },
  );
  selection.onChange.listen(() => {
    const { character, name } = selection;
    alive.show(character ? [character.alive] : [], name);
  });
}

/** @param {Selection} selection */
function startMachines(selection) {
  const states = new Rows(
    find("states", HTMLElement),
    (/** @type {LayerStatus} */ layer) => layer.name,
    ({ name }) => {
      const state = make("dd");
      return {
        element: make("div", {}, make("dt", {}, name), state),
        update: (now) => setText(state, now.state ?? ""),
      };
    },
  );
  const triggers = new Rows(
    find("triggers", HTMLElement),
    (/** @type {ParameterStatus} */ trigger) => trigger.name,
    ({ name }) => {
      const element = makeButton(name, () => selection.send(["trigger", name]));
      return { element, update: (now) => element.classList.toggle("waiting", now.value !== 0) };
    },
  );
  selection.onChange.listen(() => {
    const { layers = [], parameters = [] } = selection.character ?? {};
    const machines = layers.filter((layer) => layer.state !== undefined);
    states.show(machines);
    triggers.show(parameters.filter((parameter) => parameter.trigger));
    find("machines", HTMLElement).hidden = machines.length === 0;
  });
}

/** @param {App} app */
export function startDirecting(app) {
  startTargets(app);
  startPlaces(app);
  startBody(app.selection);
  startMachines(app.selection);
}
