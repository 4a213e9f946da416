/** Measures an avatar's head, which may be anything from a ninth to a half of its height. */
import { Box3, MathUtils, SkinnedMesh, Sphere, Vector3 } from "three";
import { meshesOf } from "./avatar-file.js";

/** @import { Mesh, Object3D } from "three" */

const MAX_SAMPLES = 3000; /* of each mesh's vertices */
/* What is lower or wider than this is hair, a beard or a hat. */
const MAX_CHIN = 0.4; /* below the joint, for what is above it */
const MAX_WIDTH = 1.15; /* for the height */

/**
 * @param {Object3D | null} object
 * @param {Object3D} head
 * @returns {boolean}
 */
const hangsFrom = (object, head) => !!object && (object === head || hangsFrom(object.parent, head));

/**
 * The bone that moves a vertex most; for a mesh without a skin, the mesh itself.
 * @param {Mesh} mesh
 * @param {number} vertex
 */
function moverOf(mesh, vertex) {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  if (!(mesh instanceof SkinnedMesh) || !skinIndex || !skinWeight) {
    return mesh;
  }
  const weights = [0, 1, 2, 3].map((place) => skinWeight.getComponent(vertex, place));
  return mesh.skeleton.bones[skinIndex.getComponent(vertex, weights.indexOf(Math.max(...weights)))];
}

/**
 * @param {Object3D} root of the avatar, whose world matrices are up to date
 * @param {Object3D} head its head's bone
 * @returns {Sphere | null} in world space, round the face; null if no mesh moves with the head
 */
export function measureHead(root, head) {
  const joint = new Vector3().setFromMatrixPosition(head.matrixWorld);
  const [box, point] = [new Box3(), new Vector3()];
  let lowest = joint.y;
  for (const mesh of meshesOf(root)) {
    const { count } = mesh.geometry.attributes.position ?? { count: 0 };
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / MAX_SAMPLES)) {
      if (hangsFrom(moverOf(mesh, vertex), head)) {
        mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld);
        lowest = Math.min(lowest, point.y);
        box.expandByPoint(point.y > joint.y ? point : joint);
      }
    }
  }
  if (box.isEmpty()) {
    return null;
  }
  box.min.y = Math.max(lowest, joint.y - MAX_CHIN * (box.max.y - joint.y));
  const { x: width, y: height } = box.getSize(point);
  const radius = MathUtils.clamp(width, height, MAX_WIDTH * height) / 2;
  return new Sphere(box.getCenter(new Vector3()), radius);
}
