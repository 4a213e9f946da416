/** Measures an avatar's head, which may be anything from a ninth to a half of its height. */
import { Box3, SkinnedMesh, Vector3 } from "three";
import { meshesOf } from "./avatar-file.js";

/** @import { Mesh, Object3D } from "three" */

const MAX_SAMPLES = 3000; /* of each mesh's vertices */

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
 * Hair, ears and hoods on bones of their own count only if the head's own bone moves nothing.
 * @param {Object3D} root of the avatar, whose world matrices are up to date
 * @param {Object3D} head its head's bone
 * @returns {Box3} in world space; empty if no mesh moves with the head
 */
export function measureHead(root, head) {
  const [own, whole, point] = [new Box3(), new Box3(), new Vector3()];
  for (const mesh of meshesOf(root)) {
    const { count } = mesh.geometry.attributes.position ?? { count: 0 };
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / MAX_SAMPLES)) {
      const mover = moverOf(mesh, vertex);
      if (hangsFrom(mover, head)) {
        whole.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld));
        if (mover === head || mover === mesh) {
          own.expandByPoint(point);
        }
      }
    }
  }
  return own.isEmpty() ? whole : own;
}
