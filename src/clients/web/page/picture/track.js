import { Matrix4, Quaternion, Vector3 } from "three";

/** @import { Frame } from "../stream/decoder.js" */
/** @import { Pose, Rig } from "../stream/rig.js" */

/** A hidden page draws nothing, so frames are dropped by age as well. */
const KEPT_US = 4_000_000;

const ONE = new Vector3(1, 1, 1);
const [position, scale, nextVector] = [new Vector3(), new Vector3(), new Vector3()];
const [rotation, nextRotation] = [new Quaternion(), new Quaternion()];

/** One character's recent frames, and its pose between them. */
export class Track {
  /** @type {Frame[]} */
  #frames = [];
  #rig;

  /** @param {Rig} rig */
  constructor(rig) {
    this.#rig = rig;
    this.root = new Matrix4();
    /** Each joint in world space. Until the first sample, the rest pose in model space. */
    this.joints = rig.joints.map(() => new Matrix4());
    this.shapes = rig.rest.shapes.slice();
    this.#pose(rig.rest, rig.rest, 0);
  }

  /** @param {Frame} frame */
  add(frame) {
    this.#frames.push(frame);
    this.#dropBefore(frame.timeUs - KEPT_US);
  }

  /**
   * Poses the character for that time, or for the nearest that it has.
   * @param {number} timeUs
   * @returns {boolean} false if no frame has come
   */
  sample(timeUs) {
    this.#dropBefore(timeUs);
    const [from, to = from] = this.#frames;
    if (!from) {
      return false;
    }
    const share = Math.max((timeUs - from.timeUs) / (to.timeUs - from.timeUs || Infinity) || 0, 0);
    position.fromArray(from.position).lerp(nextVector.fromArray(to.position), share);
    rotation.fromArray(from.rotation).slerp(nextRotation.fromArray(to.rotation), share);
    this.root.compose(position, rotation, ONE);
    this.#pose(from.pose, to.pose, share);
    return true;
  }

  /** @param {number} timeUs */
  #dropBefore(timeUs) {
    while (this.#frames.length > 1 && this.#frames[1].timeUs <= timeUs) {
      this.#frames.shift();
    }
  }

  /**
   * @param {Pose} from
   * @param {Pose} to
   * @param {number} share
   */
  #pose(from, to, share) {
    this.#rig.joints.forEach(({ parent }, i) => {
      position.fromArray(from.t, 3 * i).lerp(nextVector.fromArray(to.t, 3 * i), share);
      scale.fromArray(from.s, 3 * i).lerp(nextVector.fromArray(to.s, 3 * i), share);
      rotation.fromArray(from.r, 4 * i).slerp(nextRotation.fromArray(to.r, 4 * i), share);
      this.joints[i]
        .compose(position, rotation.normalize(), scale)
        .premultiply(parent < 0 ? this.root : this.joints[parent]);
    });
    from.shapes.forEach((weight, i) => (this.shapes[i] = weight + (to.shapes[i] - weight) * share));
  }
}
