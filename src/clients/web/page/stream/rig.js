/** Rigs, and the poses that frames give them. */
import { expect } from "./reader.js";

/** @import { Reader } from "./reader.js" */

/**
 * @typedef {{t: number[], r: number[], s: number[]}} Transform
 * @typedef {Transform & {name: string, role: string | null, parent: number, node: number,
 *   part: number}} Joint
 * @typedef {{name: string, part: number, rest: number}} Shape
 * @typedef {{t: Float32Array, r: Float32Array, s: Float32Array, shapes: Float32Array}} Pose
 *   Every joint's local transform, flat.
 * @typedef {{fileToModel: Transform, joints: Joint[], shapes: Shape[], rest: Pose,
 *   live: {r: number[], t: number[], s: number[]}}} Rig
 */

export const PART_COUNT = 13;
export const UNIT_SCALE = 32767;
const SHAPE_SCALE = 8192;
const MAX_JOINTS = 2048;
const MAX_SHAPES = 2048;
const LANES = 8;

/** @param {Reader} reader */
function readTransform(reader) {
  return { t: reader.floats(3), r: reader.floats(4), s: reader.floats(3) };
}

/** @param {Reader} reader */
function readPart(reader) {
  const part = reader.u8();
  return part < PART_COUNT ? part : -1;
}

/**
 * @param {Reader} reader
 * @param {number} index
 * @returns {Joint}
 */
function readJoint(reader, index) {
  const name = reader.string();
  const role = reader.string() || null;
  const parent = reader.i32();
  expect(parent >= -1 && parent < index, "a joint's parent is not an earlier joint");
  return {
    name,
    role,
    parent,
    node: reader.i32(),
    part: readPart(reader),
    ...readTransform(reader),
  };
}

/**
 * @param {Reader} reader
 * @returns {Rig}
 */
export function readRig(reader) {
  const fileToModel = readTransform(reader);
  const joints = reader.list(MAX_JOINTS, "joints", (index) => readJoint(reader, index));
  const shapes = reader.list(MAX_SHAPES, "blendshapes", () => ({
    name: reader.string(),
    part: readPart(reader),
    rest: reader.f32(),
  }));
  const readLive = () =>
    reader.list(joints.length, "channels", () => {
      const joint = reader.u16();
      expect(joint < joints.length, "a channel has no joint");
      return joint;
    });
  const live = { r: readLive(), t: readLive(), s: readLive() };
  const rest = {
    t: new Float32Array(joints.flatMap((joint) => joint.t)),
    r: new Float32Array(joints.flatMap((joint) => joint.r)),
    s: new Float32Array(joints.flatMap((joint) => joint.s)),
    shapes: new Float32Array(shapes.map((shape) => shape.rest)),
  };
  return { fileToModel, joints, shapes, rest, live };
}

/**
 * @param {Pose} pose
 * @returns {Pose}
 */
export function copyPose(pose) {
  return { t: pose.t.slice(), r: pose.r.slice(), s: pose.s.slice(), shapes: pose.shapes.slice() };
}

/**
 * @param {Reader} reader
 * @param {number[]} joints
 * @param {boolean} quantised
 * @param {Float32Array} rotations
 */
function readRotations(reader, joints, quantised, rotations) {
  for (let first = 0; first < joints.length; first += LANES) {
    for (let place = 0; place < 4 * LANES; place++) {
      const lane = first + (place % LANES);
      if (lane < joints.length) {
        const value = quantised ? reader.i16() / UNIT_SCALE : reader.f32();
        rotations[4 * joints[lane] + Math.floor(place / LANES)] = value;
      } else {
        reader.skip(quantised ? 2 : 4);
      }
    }
  }
}

/**
 * Reads the values that follow a frame's head. Quantised rotations are left as they come, which is
 * within 0.00004 of unit length.
 * @param {Reader} reader
 * @param {Rig} rig
 * @param {boolean} quantised
 */
export function readPose(reader, rig, quantised) {
  const pose = copyPose(rig.rest);
  readRotations(reader, rig.live.r, quantised, pose.r);
  for (let shape = 0; shape < pose.shapes.length; shape++) {
    pose.shapes[shape] = quantised ? reader.i16() / SHAPE_SCALE : reader.f32();
  }
  rig.live.t.forEach((joint) => pose.t.set(reader.floats(3), 3 * joint));
  rig.live.s.forEach((joint) => pose.s.set(reader.floats(3), 3 * joint));
  return pose;
}
