import {
  Color,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  OctahedronGeometry,
  Quaternion,
  Vector3,
} from "three";
import { layerColour } from "../palette.js";

/** @import { Rig } from "../stream/rig.js" */
/** @import { Track } from "./track.js" */

const UP = new Vector3(0, 1, 0);
const THICKNESS = 0.11; /* of a bone's length */
const MAX_THICKNESS = 0.022;
const TIP_SIZE = 0.016;
const WAIST = 0.2; /* how far along a bone is widest */

const [start, direction, size] = [new Vector3(), new Vector3(), new Vector3()];
const [turn, matrix, colour] = [new Quaternion(), new Matrix4(), new Color()];

/** A pointed bone from the origin to +Y. */
function boneGeometry() {
  const geometry = new OctahedronGeometry();
  const corners = geometry.attributes.position;
  for (let i = 0; i < corners.count; i++) {
    corners.setY(i, [0, WAIST, 1][Math.round(corners.getY(i)) + 1]);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/**
 * A bone from each joint to each child, and a tip on those that have none. Nothing leads up to the
 * hips, which move freely of what they hang from.
 * @param {Rig} rig
 */
function bonesOf({ joints }) {
  const links = joints
    .map(({ parent }, child) => ({ from: parent, to: child }))
    .filter(({ from, to }) => from >= 0 && joints[to].role !== "hips");
  const parents = new Set(joints.map((joint) => joint.parent));
  const tips = joints.map((_, joint) => ({ from: joint, to: joint }));
  return [...links, ...tips.filter(({ from }) => !parents.has(from))];
}

/** A character's bones, drawn over its skin in the colours of the layers that own them. */
export class Skeleton {
  #bones;

  /** @param {Rig} rig */
  constructor(rig) {
    this.#bones = bonesOf(rig);
    const material = new MeshLambertMaterial({
      depthTest: false,
      toneMapped: false,
      transparent: true,
    });
    this.object = new InstancedMesh(boneGeometry(), material, this.#bones.length);
    this.object.frustumCulled = false;
    this.object.renderOrder = 1;
    this.paint([]);
  }

  /** @param {number[]} owners a layer's index, or -1, for each joint */
  paint(owners) {
    this.#bones.forEach(({ from }, i) =>
      this.object.setColorAt(i, colour.set(layerColour(owners[from] ?? -1))),
    );
    if (this.object.instanceColor) {
      this.object.instanceColor.needsUpdate = true;
    }
  }

  /** @param {Track} track */
  follow({ joints }) {
    this.#bones.forEach(({ from, to }, i) => {
      start.setFromMatrixPosition(joints[from]);
      const length = direction.setFromMatrixPosition(joints[to]).sub(start).length();
      if (from === to) {
        size.set(TIP_SIZE / 2, TIP_SIZE, TIP_SIZE / 2);
        turn.identity();
      } else {
        const thickness = Math.min(length * THICKNESS, MAX_THICKNESS);
        size.set(thickness, length, thickness);
        turn.setFromUnitVectors(UP, direction.normalize());
      }
      this.object.setMatrixAt(i, matrix.compose(start, turn, size));
    });
    this.object.instanceMatrix.needsUpdate = true;
  }
}
