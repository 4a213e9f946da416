import { Box3, Group, Vector3 } from "three";
import { disposeMeshes, loadAvatarFile, meshesOf } from "./avatar-file.js";
import { Skeleton } from "./skeleton.js";
import { Skin } from "./skin.js";
import { Track } from "./track.js";

/** @import { Matrix4, Object3D } from "three" */
/** @import { Character } from "../stream/decoder.js" */
/** @import { Rig } from "../stream/rig.js" */

const USUAL_HEIGHT = 1.7;
const HEAD_SHARE = 0.87; /* of a body's height, at which its head joint is */

/**
 * By rig, so that copies of a character share a file, and a reload fetches it anew.
 * @type {WeakMap<Rig, Promise<Object3D | null>>}
 */
const files = new WeakMap();

/** @param {Matrix4[]} joints */
function boundsOf(joints) {
  return new Box3().setFromPoints(
    joints.map((joint) => new Vector3().setFromMatrixPosition(joint)),
  );
}

/** A character on the stage: its avatar, or its skeleton where there is no mesh. */
export class Figure {
  object = new Group();
  /** Whether the avatar has been loaded, or has turned out to be missing. */
  loaded = false;
  /** @type {Skin | null} */
  #skin = null;
  #body;
  #head;
  #eyes;

  /** @param {Character} character */
  constructor(character) {
    const { joints } = character.rig;
    this.character = character;
    this.track = new Track(character.rig);
    this.skeleton = new Skeleton(character.rig);
    this.object.add(this.skeleton.object).visible = false;
    /* A file's lights and cameras are joints too, and may stand far off. */
    const isHumanoid = joints.some((joint) => joint.role);
    this.#body = this.track.joints.filter((_, i) => joints[i].role || !isHumanoid);
    this.#head = this.track.joints[joints.findIndex((joint) => joint.role === "head")];
    this.#eyes = this.track.joints.filter((_, i) => joints[i].role?.endsWith("Eye"));

    const extent = boundsOf(this.#body).getSize(new Vector3()).length();
    const headHeight = this.#head ? new Vector3().setFromMatrixPosition(this.#head).y : 0;
    /** Roughly, in metres. */
    this.height = headHeight > 0 ? headHeight / HEAD_SHARE : extent || USUAL_HEIGHT;
  }

  /** @returns {Promise<string[]>} the joints and blendshapes that could not be bound */
  async load() {
    const { rig, avatar } = this.character;
    files.set(rig, files.get(rig) ?? loadAvatarFile(avatar));
    try {
      const file = await files.get(rig);
      if (file && meshesOf(file).length > 0) {
        this.#skin = new Skin(file, rig);
        this.object.add(this.#skin.object);
        this.height = Math.max(this.height, this.#skin.height || 0);
      }
      return this.#skin?.unbound ?? [];
    } finally {
      this.loaded = true;
    }
  }

  /**
   * @param {number} timeUs
   * @param {boolean} showSkeleton
   */
  update(timeUs, showSkeleton) {
    this.object.visible = this.track.sample(timeUs);
    this.skeleton.object.visible = showSkeleton || !this.#skin;
    this.skeleton.object.castShadow = !this.#skin;
    this.#skin?.follow(this.track);
    if (this.skeleton.object.visible) {
      this.skeleton.follow(this.track);
    }
  }

  bounds() {
    return boundsOf(this.#body).expandByScalar(this.height * 0.04);
  }

  /** On the ground, under the head if there is one, as a clip may carry a body off its root. */
  foothold() {
    const root = new Vector3().setFromMatrixPosition(this.track.root);
    return this.#head ? this.face().setY(root.y) : root;
  }

  /** The middle of the face. */
  face() {
    const middle = new Vector3().setFromMatrixPosition(this.#head ?? this.track.root);
    if (this.#eyes.length === 2) {
      const [left, right] = this.#eyes.map((eye) => new Vector3().setFromMatrixPosition(eye));
      return middle.lerp(left.lerp(right, 0.5), 0.7);
    }
    return middle.setY(middle.y + this.height * (this.#head ? 0.04 : 0.5));
  }

  /** In radians; 0 faces +Z. */
  yaw() {
    const forward = new Vector3(0, 0, 1).transformDirection(this.track.root);
    return Math.atan2(forward.x, forward.z);
  }

  dispose() {
    this.object.removeFromParent();
    this.skeleton.object.dispose();
    disposeMeshes(this.object);
  }
}
