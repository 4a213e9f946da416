/** What the selected character can be told to do, by itself or with a target. */
import { DEGREE, isBox } from "../room/thing.js";
import { find, makeButton } from "./dom.js";

/** @import { Selection } from "../daemon/selection.js" */
/** @import { CharacterStatus } from "../daemon/status.js" */
/** @import { Thing } from "../room/thing.js" */

/**
 * @typedef {{kind: "floor" | "air", x: number, y: number, z: number}} Spot
 * @typedef {Thing | Spot} Target
 * @typedef {[label: string, ...commands: [path: string, ...values: (string | number)[]][]]} Action
 */

const SEAT_METRES = { lowest: 0.25, highest: 0.8 };

/**
 * @param {CharacterStatus | undefined} character
 * @returns {Action[]}
 */
function ownActions(character) {
  const speed = character?.parameters.find(({ name }) => name === "speed")?.value;
  /* `halt` does not end a walk on the spot, which the parameter alone makes. */
  const isOnTheSpot = speed && !character?.walking;
  return [
    isOnTheSpot ? ["Halt", ["halt"], ["param/speed", 0]] : ["Halt", ["halt"]],
    ["Stand", ["stand"]],
    ["Nod", ["nod"]],
    ["Stop looking", ["look"]],
    ["Lower hands", ["reach/left"], ["reach/right"]],
  ];
}

/**
 * The one that the user has asked for, else that on the target's side.
 * @param {CharacterStatus} character
 * @param {Target} target
 */
function handFor({ position, yaw }, { x, z }) {
  const leftwards =
    (x - position[0]) * Math.cos(yaw * DEGREE) - (z - position[2]) * Math.sin(yaw * DEGREE);
  return find("hand", HTMLSelectElement).value || (leftwards > 0.15 ? "left" : "right");
}

/**
 * @param {Thing} thing
 * @param {CharacterStatus} character
 */
function isSeat(thing, character) {
  const top = Number((thing.y + thing.height / 2 - character.position[1]).toFixed(3));
  return isBox(thing) && top >= SEAT_METRES.lowest && top <= SEAT_METRES.highest;
}

/**
 * @param {CharacterStatus} character
 * @param {Target} target
 * @returns {Action[]}
 */
function actionsOn(character, target) {
  const hand = handFor(character, target);
  const [place, point] =
    "name" in target
      ? [[target.name], [target.name]]
      : [
          [target.x, target.z],
          [target.x, target.y, target.z],
        ];
  /** @type {Action[]} */
  const actions = [
    ["Walk to", ["walk", ...place]],
    ["Turn to", ["turn", ...place]],
    ["Look at", ["look", ...point]],
    ["Point at", [`point/${hand}`, ...point]],
  ];
  if ("name" in target) {
    actions.push(["Reach for", [`reach/${hand}`, target.name]]);
    if (target.kind === "character") {
      actions.push(["Offer hand", ["reach/right", `${target.name}.rightHand`, "shake"]]);
    } else if (isSeat(target, character)) {
      actions.push(["Sit on", ["sit", target.name]]);
    }
  }
  return target.kind === "air" ? actions.slice(1) : actions;
}

/**
 * Each works out its command when it is pressed, since everyone may have moved by then.
 * @param {Selection} selection
 * @param {() => Target | undefined} [getTarget] without it, what the character does by itself
 */
export function actionButtons(selection, getTarget) {
  const actions = () => {
    const [character, target] = [selection.character, getTarget?.()];
    if (!getTarget) {
      return ownActions(character);
    }
    return character && target ? actionsOn(character, target) : [];
  };
  /** @param {string} label */
  const run = (label) => {
    const [, ...commands] = actions().find((action) => action[0] === label) ?? [];
    commands.forEach(([path, ...values]) => selection.send(path.split("/"), ...values));
  };
  return actions().map(([label]) => makeButton(label, () => run(label)));
}
