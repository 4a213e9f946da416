/** Editing the chosen thing from the keyboard. */
import { isTyping } from "../panel/dom.js";
import { isBox, MIN_SIZE, tidy, withHeight, wrap } from "./thing.js";

/** @import { Room } from "./room.js" */
/** @import { Thing } from "./thing.js" */

const STEP_METRES = 0.1;
const STEP_DEGREES = 15;

/** @type {Record<string, [right: number, up: number, away: number] | undefined>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 0, 1],
  ArrowDown: [0, 0, -1],
  PageUp: [0, 1, 0],
  PageDown: [0, -1, 0],
};

/**
 * Along whichever of the room's axes is nearest to that direction on the screen.
 * @param {Thing} thing
 * @param {number[]} direction
 * @param {number} bearing of the camera from what it looks at, in radians
 */
function moved({ x, y, z }, [right, up, away], bearing) {
  const quarter = (Math.round(bearing / (Math.PI / 2)) * Math.PI) / 2;
  const [sin, cos] = [Math.sin(quarter), Math.cos(quarter)];
  return {
    x: tidy(x + STEP_METRES * (right * cos - away * sin)),
    y: tidy(y + STEP_METRES * up),
    z: tidy(z - STEP_METRES * (right * sin + away * cos)),
  };
}

/**
 * @param {Thing} thing
 * @param {number[]} direction
 */
function resized(thing, direction) {
  const [width, height, depth] = [thing.width, thing.height, thing.depth].map((size, axis) =>
    direction[axis] ? Math.max(tidy(size + STEP_METRES * direction[axis]), MIN_SIZE) : size,
  );
  return { width, depth, ...withHeight(thing, height) };
}

/**
 * @param {Room} room
 * @param {KeyboardEvent} event
 * @param {number} bearing
 * @returns {(() => void) | undefined} what the key does to the chosen thing
 */
function editFor(room, { key, shiftKey, repeat }, bearing) {
  const thing = room.chosen;
  const direction = DIRECTIONS[key];
  if (!thing) {
    return undefined;
  }
  if (direction && shiftKey) {
    return () => isBox(thing) && room.change(thing, resized(thing, direction), repeat);
  }
  if (direction) {
    return () => room.change(thing, moved(thing, direction, bearing), repeat);
  }
  if (key.toLowerCase() === "r") {
    const yaw = wrap(thing.yaw + (shiftKey ? -STEP_DEGREES : STEP_DEGREES));
    return () => room.change(thing, { yaw }, repeat);
  }
  if (key === "Delete" || key === "Backspace") {
    return () => room.remove(thing);
  }
  return key === "Escape" ? () => room.choose(undefined) : undefined;
}

/**
 * Takes the keys that edit the room, before the camera can.
 * @param {KeyboardEvent} event
 * @param {{room: Room, save: () => void, bearing: number}} editor
 */
export function onRoomKey(event, { room, save, bearing }) {
  const { target, ctrlKey, metaKey, altKey } = event;
  const isChoosing = target instanceof HTMLInputElement && target.type === "radio";
  const shortcuts = { s: save, z: isTyping(event) ? undefined : () => room.undo() };
  const act =
    ctrlKey || metaKey
      ? new Map(Object.entries(shortcuts)).get(event.key)
      : !altKey && !isTyping(event) && !isChoosing && editFor(room, event, bearing);
  if (act) {
    event.preventDefault();
    event.stopPropagation();
    act();
  }
}
