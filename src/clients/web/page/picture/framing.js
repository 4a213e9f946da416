/** Where the camera starts for each view. */
import { Box3, MathUtils, Ray, Vector3 } from "three";

/** @import { PerspectiveCamera } from "three" */
/** @import { Figure } from "./figure.js" */

/** @typedef {{target: Vector3, position: Vector3}} Shot */

const UP = new Vector3(0, 1, 0);
/** Angles from straight ahead of a character, in radians and in order of preference. */
const SIDES = {
  face: [0.12, -0.12, 0.5, -0.5, 0.9, -0.9],
  body: [0.45, -0.45, 0.9, -0.9, 1.3, -1.3],
  room: [0.6, -0.6, 0.9, -0.9, 1.3, -1.3],
};
const TILTS = { face: 1.55, body: 1.45, room: 1.17 };
const BODY_DISTANCE = 2.5; /* in heights of the character */
const FACE_MARGIN = 1.45;
const ROOM_MARGIN = 1.22;
/** The room view shows at least this much floor round its middle, and nothing further off. */
const ROOM_METRES = { least: 1.3, most: 20 };
/** Someone who comes this near to the line of sight is in the way. */
const CLEARANCE_METRES = 0.25;

/** @param {PerspectiveCamera} camera @returns {number[]} of half its width and half its height */
function slopesOf({ fov, aspect }) {
  const slope = Math.tan(MathUtils.degToRad(fov / 2));
  return [slope * aspect, slope];
}

/**
 * @param {Vector3} subject
 * @param {Vector3} eye
 * @param {Box3[]} obstacles
 */
function canSee(subject, eye, obstacles) {
  const ray = new Ray(subject, eye.clone().sub(subject).normalize());
  return obstacles.every((obstacle) => {
    const box = obstacle.clone().expandByVector(new Vector3(CLEARANCE_METRES, 0, CLEARANCE_METRES));
    const hit = box.containsPoint(subject) ? null : ray.intersectBox(box, new Vector3());
    return !hit || hit.distanceTo(subject) > eye.distanceTo(subject);
  });
}

/**
 * What the camera travels with.
 * @param {"body" | "face"} view
 * @param {Figure} figure
 */
export function aimAt(view, figure) {
  return view === "face"
    ? figure.face()
    : figure.foothold().addScaledVector(UP, figure.height * 0.53);
}

/**
 * From the front, or as near to that as has nothing in the way.
 * @param {"body" | "face"} view
 * @param {Figure} figure
 * @param {Box3[]} obstacles
 * @param {PerspectiveCamera} camera
 * @returns {Shot}
 */
export function frameFigure(view, figure, obstacles, camera) {
  const target = aimAt(view, figure);
  const distance =
    view === "face"
      ? figure.headRadius * (FACE_MARGIN / Math.min(...slopesOf(camera)) + 0.5)
      : (BODY_DISTANCE * figure.height) / Math.min(1, camera.aspect * 1.4);
  const positions = SIDES[view].map((side) =>
    new Vector3().setFromSphericalCoords(distance, TILTS[view], figure.yaw() + side).add(target),
  );
  const position = positions.find((eye) => canSee(target, eye, obstacles)) ?? positions[0];
  return { target, position };
}

/**
 * The side from which faces are seen best; with none, the front of the room.
 * @param {number[]} yaws the one that matters most first
 */
export function bestBearing(yaws) {
  const score = (/** @type {number} */ bearing) =>
    yaws.reduce((sum, yaw) => sum + Math.min(Math.cos(bearing - yaw), 0.5), 0);
  const bearings = SIDES.room.map((side) => (yaws[0] ?? 0) + side);
  return bearings.reduce((best, each) => (score(each) > score(best) + 0.01 ? each : best));
}

/**
 * Everything at once, from a little above.
 * @param {Figure[]} figures the one that matters most first
 * @param {Box3[]} boxes round the characters and objects
 * @param {PerspectiveCamera} camera
 * @param {number} bearing of the camera
 * @returns {Shot}
 */
export function frameRoom(figures, boxes, camera, bearing) {
  const anchor = figures[0]?.foothold() ?? boxes[0]?.getCenter(new Vector3()) ?? new Vector3();
  const near = boxes.filter((box) => box.distanceToPoint(anchor) < ROOM_METRES.most);
  const whole = near.reduce((sum, box) => sum.union(box), new Box3(anchor.clone(), anchor.clone()));
  const target = whole.getCenter(new Vector3());
  const back = new Vector3().setFromSphericalCoords(1, TILTS.room, bearing);
  const right = new Vector3().crossVectors(UP, back).normalize();
  const up = new Vector3().crossVectors(back, right);
  const [slopeAcross, slopeUp] = slopesOf(camera).map((slope) => slope / ROOM_MARGIN);

  let distance = ROOM_METRES.least / Math.min(slopeAcross, slopeUp);
  for (const { min, max } of near) {
    for (let i = 0; i < 8; i++) {
      const corner = new Vector3(
        (i & 1 ? max : min).x,
        (i & 2 ? max : min).y,
        (i & 4 ? max : min).z,
      );
      corner.sub(target);
      const needed = Math.max(
        Math.abs(corner.dot(right)) / slopeAcross,
        Math.abs(corner.dot(up)) / slopeUp,
      );
      distance = Math.max(distance, corner.dot(back) + needed);
    }
  }
  return { target, position: target.clone().addScaledVector(back, distance) };
}
