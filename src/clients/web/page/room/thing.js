/** Objects and characters in one form, with the terms of the configuration. */

/** @import { CharacterStatus, ObjectStatus } from "../daemon/status.js" */

/**
 * An object's place is its centre, and a character's is between its feet. Angles are in degrees.
 * `template` is set for a character that is a copy of a configured one.
 * @typedef {{x: number, y: number, z: number, yaw: number, width: number, height: number,
 *   depth: number}} Measures
 * @typedef {Measures & {kind: "object" | "character", name: string, pitch: number, roll: number,
 *   solid: boolean, model?: string, template?: string | null}} Thing
 */

export const DEGREE = Math.PI / 180;
/** Dragging and keys make no side shorter than this, in metres. */
export const MIN_SIZE = 0.05;
const GIMBAL_LOCK = 0.999999;

/** @type {Thing} */
export const POINT = {
  ...{ kind: "object", name: "", solid: false },
  ...{ x: 0, y: 0, z: 0, yaw: 0, pitch: 0, roll: 0, width: 0, height: 0, depth: 0 },
};

/** @param {number} value what is finer than this is the daemon's rounding */
export const tidy = (value) => Number(value.toFixed(4)) + 0;

/**
 * @param {number} value
 * @param {number} step
 */
export const snap = (value, step) => tidy(Math.round(value / step) * step);

/** @param {number} degrees @returns {number} above -180, and at most 180 */
export const wrap = (degrees) => tidy(degrees - 360 * Math.ceil(degrees / 360 - 0.5));

/** @param {Pick<Thing, "kind" | "name">} thing an object and a character may share a name */
export const keyOf = ({ kind, name }) => `${kind} ${name}`;

/** @param {Thing} thing */
export const isBox = ({ width, height, depth }) => width > 0 || height > 0 || depth > 0;

/**
 * Whether commands alone can make it again. They can give no model, and no ports.
 * @param {Thing} thing
 */
export const canRemake = (thing) => (thing.kind === "object" ? !thing.model : !!thing.template);

/**
 * A box of another height keeps its underside where it is.
 * @param {Thing} thing
 * @param {number} height
 */
export function withHeight(thing, height) {
  return { height, y: isBox(thing) ? tidy(thing.y + (height - thing.height) / 2) : thing.y };
}

/**
 * The turn that rolls about Z, then pitches about X, and then yaws about Y.
 * @param {Thing} thing
 */
export function quaternionOf({ pitch, yaw, roll }) {
  const halves = [pitch, yaw, roll].map((angle) => (angle * DEGREE) / 2);
  const [[sx, sy, sz], [cx, cy, cz]] = [halves.map(Math.sin), halves.map(Math.cos)];
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}

/** @param {number[]} quaternion */
function anglesOf([x, y, z, w]) {
  const front = [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)];
  const right = [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)];
  const isLocked = Math.abs(front[1]) > GIMBAL_LOCK;
  const [yaw, pitch, roll] = [
    isLocked ? Math.atan2(-right[2], right[0]) : Math.atan2(front[0], front[2]),
    Math.atan2(-front[1], Math.hypot(front[0], front[2])),
    isLocked ? 0 : Math.atan2(right[1], 1 - 2 * (x * x + z * z)),
  ].map((angle) => wrap(tidy(angle / DEGREE)));
  return { yaw, pitch, roll };
}

/**
 * @param {ObjectStatus} object
 * @returns {Thing}
 */
export function objectThing({ id, position, rotation, size, solid, model }) {
  const [x, y, z, width, height, depth] = [...position, ...size].map(tidy);
  return { ...POINT, name: id, x, y, z, ...anglesOf(rotation), width, height, depth, solid, model };
}

/**
 * @param {CharacterStatus} character
 * @returns {Thing}
 */
export function characterThing({ name, position, yaw, template }) {
  const [x, y, z] = position.map(tidy);
  return { ...POINT, kind: "character", name, x, y, z, yaw: wrap(yaw), template };
}
