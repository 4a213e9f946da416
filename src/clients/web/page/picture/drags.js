/** What each kind of drag makes of a thing. Places snap to 5 cm and turns to 5°, unless Alt is held. */
import { Quaternion, Vector3 } from "three";
import { DEGREE, MIN_SIZE, quaternionOf, snap, tidy, withHeight, wrap } from "../room/thing.js";

/** @import { Thing } from "../room/thing.js" */
/** @import { Picker } from "./picker.js" */

/**
 * Begins at a point of the thing, and gives its changes for each later place of the pointer; null
 * where that meets nothing.
 * @typedef {(picker: Picker, thing: Thing, press: MouseEvent, grip: Vector3) =>
 *   (event: MouseEvent) => Partial<Thing> | null} Drag
 */

/** @type {(metres: number, event: MouseEvent) => number} */
export const onGrid = (metres, { altKey }) => snap(metres, altKey ? 0.001 : 0.05);

/**
 * How far the pointer has gone since the press.
 * @param {(event: MouseEvent) => Vector3 | null} locate
 * @param {MouseEvent} press
 */
function travel(locate, press) {
  const start = locate(press);
  return (/** @type {MouseEvent} */ event) => start && locate(event)?.sub(start);
}

/** @type {Drag} */
export const move = (picker, thing, press, grip) => {
  /* A plane near the camera's own height is seen edge on, and a pixel would be metres. */
  const eyeHeight = picker.cast(press).ray.origin.y;
  const level = Math.min(grip.y, eyeHeight / 2);
  const shiftAt = travel((event) => picker.onLevel(event, level), press);
  return (event) => {
    const shift = shiftAt(event);
    return shift
      ? { x: onGrid(thing.x + shift.x, event), z: onGrid(thing.z + shift.z, event) }
      : null;
  };
};

/** @type {Drag} It stops on the floor. */
export const lift = (picker, thing, press, grip) => {
  const shiftAt = travel((event) => picker.onUpright(event, grip), press);
  return (event) => {
    const shift = shiftAt(event);
    const underside = shift && Math.max(onGrid(thing.y - thing.height / 2 + shift.y, event), 0);
    return typeof underside === "number" ? { y: tidy(underside + thing.height / 2) } : null;
  };
};

/** @type {Drag} */
export const heighten = (picker, thing, press, grip) => {
  const shiftAt = travel((event) => picker.onUpright(event, grip), press);
  return (event) => {
    const shift = shiftAt(event);
    return shift
      ? withHeight(thing, Math.max(onGrid(thing.height + shift.y, event), MIN_SIZE))
      : null;
  };
};

/** @type {Drag} The front turns to the pointer. */
export const turn = (picker, thing, _, grip) => (event) => {
  const point = picker.onLevel(event, grip.y);
  const yaw = point && Math.atan2(point.x - thing.x, point.z - thing.z) / DEGREE;
  return yaw === null ? null : { yaw: wrap(snap(yaw, event.altKey ? 0.1 : 5)) };
};

/**
 * Pulls a corner, and leaves the opposite one where it is.
 * @param {number} signX
 * @param {number} signZ
 * @returns {Drag}
 */
export const stretch = (signX, signZ) => (picker, thing, press, grip) => {
  const shiftAt = travel((event) => picker.onLevel(event, grip.y), press);
  const rotation = new Quaternion(...quaternionOf(thing));
  return (event) => {
    const shift = shiftAt(event)?.applyQuaternion(rotation.clone().invert());
    if (!shift) {
      return null;
    }
    const width = Math.max(onGrid(thing.width + signX * shift.x, event), MIN_SIZE);
    const depth = Math.max(onGrid(thing.depth + signZ * shift.z, event), MIN_SIZE);
    const [x, y, z] = new Vector3(signX * (width - thing.width), 0, signZ * (depth - thing.depth))
      .multiplyScalar(0.5)
      .applyQuaternion(rotation)
      .add(thing);
    return { width, depth, x: tidy(x), y: tidy(y), z: tidy(z) };
  };
};
