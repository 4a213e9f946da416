import { keyOf } from "../room/thing.js";
import { find, makeButton, Rows } from "./dom.js";

/** @import { Room } from "../room/room.js" */
/** @import { Thing } from "../room/thing.js" */

/**
 * Fills a container with a button for each thing, which chooses it.
 * @param {string} id
 * @param {Room} room
 * @returns {(things: Thing[]) => void} shows them
 */
export function listThings(id, room) {
  const rows = new Rows(find(id, HTMLElement), keyOf, (/** @type {Thing} */ thing) => {
    const key = keyOf(thing);
    const element = makeButton(thing.name, () => room.choose(room.find(key)));
    element.className = thing.kind;
    const update = () => (element.ariaPressed = `${room.chosen === room.find(key)}`);
    return { element, update };
  });
  return (things) => rows.show(things);
}
