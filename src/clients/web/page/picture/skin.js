import { Box3, Group, Light, Matrix4, Quaternion, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { meshesOf } from "./avatar-file.js";
import { measureHead } from "./head.js";

/** @import { Object3D } from "three" */
/** @import { Joint, Rig } from "../stream/rig.js" */
/** @import { Track } from "./track.js" */

/**
 * Loaders differ over the prefixes and punctuation that they leave in names.
 * @param {string} name
 */
const fold = (name) =>
  name
    .replace(/^.*[.:|]/, "")
    .replace(/[\s_-]/g, "")
    .toLowerCase();

/**
 * @param {{name: string}[]} items
 * @param {string} name
 */
function indexByName(items, name) {
  const exact = items.findIndex((item) => item.name === name);
  return exact >= 0 ? exact : items.findIndex((item) => fold(item.name) === fold(name));
}

/**
 * @param {Joint[]} joints
 * @param {Object3D} object
 */
function jointOf(joints, { userData }) {
  if (userData.name) {
    return joints.findIndex((joint) => joint.name === userData.name);
  }
  return joints.findIndex((joint) => joint.node === userData.node);
}

/**
 * One character's copy of an avatar's meshes, following its track. three.js keeps the file's axes,
 * so each joint's object can take that joint's world transform as it is.
 */
export class Skin {
  /** @type {{object: Object3D, joint: number}[]} */
  #bones = [];
  /** @type {{weights: number[], target: number, shape: number}[]} */
  #morphs = [];
  #fileToModel = new Matrix4();
  #unit;

  /**
   * @param {Object3D} file from loadAvatarFile()
   * @param {Rig} rig
   */
  constructor(file, rig) {
    const { t, r, s } = rig.fileToModel;
    this.#unit = new Vector3().setScalar(file.userData.unit ?? 1);
    this.#fileToModel
      .compose(new Vector3(...t), new Quaternion(...r), new Vector3(...s))
      .scale(this.#unit);
    this.object = new Group().add(clone(file));
    this.object.matrixAutoUpdate = false;
    this.object.matrix.copy(this.#fileToModel);
    this.object.updateMatrixWorld(true);
    /** Of its highest point at rest, in metres. */
    this.height = new Box3().setFromObject(this.object).max.y;
    this.#bindJoints(rig);
    this.#bindMeshes(rig);

    const joints = new Set(this.#bones.map((bone) => bone.joint));
    const shapes = new Set(this.#morphs.map((morph) => morph.shape));
    /** Names of the rig's humanoid joints and blendshapes that the file seems not to have. */
    this.unbound = [
      ...rig.joints.filter((joint, index) => joint.role && !joints.has(index)),
      ...rig.shapes.filter((_, index) => !shapes.has(index)),
    ].map((item) => item.name);
  }

  /** @param {Rig} rig */
  #bindJoints(rig) {
    this.object.traverse((object) => {
      object.visible &&= !(object instanceof Light);
      const joint = jointOf(rig.joints, object);
      if (joint >= 0) {
        object.matrixWorldAutoUpdate = false;
        this.#bones.push({ object, joint });
      }
    });
  }

  /** @param {Rig} rig */
  #bindMeshes(rig) {
    for (const mesh of meshesOf(this.object)) {
      mesh.castShadow = true;
      mesh.frustumCulled = false; /* its bounds are those of the rest pose */
      const weights = mesh.morphTargetInfluences ?? [];
      /** @type {string[]} */
      const names = mesh.userData.shapes ?? [];
      const morphs = names.map((name, target) => ({
        weights,
        target,
        shape: indexByName(rig.shapes, name),
      }));
      this.#morphs.push(...morphs.filter((morph) => morph.shape >= 0));
    }
  }

  /**
   * Poses the skin to measure it.
   * @param {Track} track
   * @param {number} joint the head
   */
  measureHead(track, joint) {
    const head = this.#bones.find((bone) => bone.joint === joint)?.object;
    this.follow(track);
    this.object.updateMatrixWorld(true);
    return head ? measureHead(this.object, head) : null;
  }

  /** @param {Track} track */
  follow(track) {
    this.object.matrix.multiplyMatrices(track.root, this.#fileToModel);
    this.object.matrixWorldNeedsUpdate = true;
    for (const { object, joint } of this.#bones) {
      object.matrixWorld.copy(track.joints[joint]).scale(this.#unit);
    }
    for (const { weights, target, shape } of this.#morphs) {
      weights[target] = track.shapes[shape];
    }
  }
}
