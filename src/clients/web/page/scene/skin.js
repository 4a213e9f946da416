import { Camera, Group, Light, Matrix4, Quaternion, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { meshesOf } from "./avatar-file.js";
import { Track } from "./track.js";

/** @import { Object3D } from "three" */
/** @import { Joint, Rig } from "../stream/rig.js" */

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

/** One character's copy of an avatar's meshes, following its track. */
export class Skin {
  /** @type {{object: Object3D, joint: number, offset: Matrix4}[]} */
  #bones = [];
  /** @type {{weights: number[], target: number, shape: number}[]} */
  #morphs = [];

  /**
   * @param {Object3D} file from loadAvatarFile()
   * @param {Rig} rig
   */
  constructor(file, rig) {
    const { t, r, s } = rig.fileToModel;
    const copy = clone(file);
    copy.rotation.set(0, 0, 0); /* a loader's own idea of up */
    this.#fileToModel.compose(new Vector3(...t), new Quaternion(...r), new Vector3(...s));
    this.object = new Group().add(copy);
    this.object.matrixAutoUpdate = false;
    this.object.matrix.copy(this.#fileToModel);
    this.object.updateMatrixWorld(true);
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

  #fileToModel = new Matrix4();

  /**
   * Each object keeps its rest offset from its joint, so the loader's choice of axes is no matter.
   * @param {Rig} rig
   */
  #bindJoints(rig) {
    const rest = new Track(rig).joints;
    this.object.traverse((object) => {
      object.visible &&= !(object instanceof Light || object instanceof Camera);
      const joint = jointOf(rig.joints, object);
      if (joint >= 0) {
        const offset = new Matrix4();
        if (rest[joint].determinant() !== 0) {
          offset.copy(rest[joint]).invert().multiply(object.matrixWorld);
        }
        object.matrixWorldAutoUpdate = false;
        this.#bones.push({ object, joint, offset });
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

  /** @param {Track} track */
  follow(track) {
    this.object.matrix.multiplyMatrices(track.root, this.#fileToModel);
    this.object.matrixWorldNeedsUpdate = true;
    for (const { object, joint, offset } of this.#bones) {
      object.matrixWorld.multiplyMatrices(track.joints[joint], offset);
    }
    for (const { weights, target, shape } of this.#morphs) {
      weights[target] = track.shapes[shape];
    }
  }
}
