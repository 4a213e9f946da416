import { Box3, Group, Sphere, Vector3 } from "three";
import { disposeMeshes, loadAvatarFile, meshesOf } from "./avatar-file.js";
import { Skeleton } from "./skeleton.js";
import { Skin } from "./skin.js";
import { Track } from "./track.js";

/** @import { Matrix4, Object3D, Ray } from "three" */
/** @import { Character } from "../stream/decoder.js" */
/** @import { Rig } from "../stream/rig.js" */

const USUAL_HEIGHT = 1.7;
/* These are shares of a body's height. */
const HEAD_SHARE = 0.87; /* at which its head joint is */
const HEAD_RADIUS = 0.075;
const LIMB_RADIUS = 0.07; /* for the pointer, so generous */

/**
 * By rig, so that copies of a character share a file, and a reload fetches it anew.
 * @type {WeakMap<Rig, Promise<Object3D | null>>}
 */
const files = new WeakMap();

/** @param {Matrix4} joint */
const placeOf = (joint) => new Vector3().setFromMatrixPosition(joint);

/** @param {Matrix4[]} joints */
const boundsOf = (joints) => new Box3().setFromPoints(joints.map(placeOf));

/** A character on the stage: its avatar, or its skeleton where there is no mesh. */
export class Figure {
  object = new Group();
  /** Whether the avatar has been loaded, or has turned out to be missing. */
  loaded = false;
  /** @type {Skin | null} */
  #skin = null;
  #body;
  #headJoint;
  /** The middle of the head, in its joint's space; without a head, in the root's. */
  #face = new Vector3();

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
    this.#headJoint = joints.findIndex((joint) => joint.role === "head");

    const extent = boundsOf(this.#body).getSize(new Vector3()).length();
    const headHeight = this.#head ? placeOf(this.#head).y : 0;
    /** Roughly, in metres. */
    this.height = headHeight > 0 ? headHeight / HEAD_SHARE : extent || USUAL_HEIGHT;
    /** Half of its height or its width, whichever is more. */
    this.headRadius = this.height * (this.#head ? HEAD_RADIUS : 0.5);
    const middle = new Vector3(0, this.height * (this.#head ? HEAD_SHARE + 0.04 : 0.5), 0);
    this.#face = this.#head
      ? placeOf(this.#head).setY(middle.y).applyMatrix4(this.#head.clone().invert())
      : middle;
  }

  /** @returns {Matrix4 | undefined} */
  get #head() {
    return this.track.joints[this.#headJoint];
  }

  /** Gives the joints and blendshapes that could not be bound, and the textures not found. */
  async load() {
    const { rig, avatar } = this.character;
    files.set(rig, files.get(rig) ?? loadAvatarFile(avatar));
    try {
      const file = await files.get(rig);
      if (file && meshesOf(file).length > 0) {
        this.#skin = new Skin(file, rig);
        this.object.add(this.#skin.object);
        this.height = Math.max(this.height, this.#skin.height || 0);
        this.#measureHead(this.#skin);
      }
      return { unbound: this.#skin?.unbound ?? [], missing: file?.userData.missing ?? [] };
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
    const head = new Box3().expandByPoint(this.face()).expandByScalar(this.headRadius);
    return boundsOf(this.#body)
      .expandByScalar(this.height * 0.04)
      .union(head);
  }

  /**
   * @param {Ray} ray
   * @returns {Vector3 | undefined} about where it meets the head or a limb
   */
  hit(ray) {
    if (!this.object.visible || !ray.intersectsBox(this.bounds())) {
      return undefined;
    }
    const { joints } = this.track;
    const point = new Vector3();
    const isOnLimb = this.character.rig.joints.some(({ parent, role }, i) => {
      const from = placeOf(joints[parent < 0 || role === "hips" ? i : parent]);
      const squared = ray.distanceSqToSegment(from, placeOf(joints[i]), point);
      return this.#body.includes(joints[i]) && squared < (this.height * LIMB_RADIUS) ** 2;
    });
    const head = new Sphere(this.face(), this.headRadius);
    return ray.intersectSphere(head, new Vector3()) ?? (isOnLimb ? point : undefined);
  }

  /** On the ground, under the head if there is one, as a clip may carry a body off its root. */
  foothold() {
    const root = new Vector3().setFromMatrixPosition(this.track.root);
    return this.#head ? this.face().setY(root.y) : root;
  }

  /** The middle of the head. */
  face() {
    return this.#face.clone().applyMatrix4(this.#head ?? this.track.root);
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

  /** @param {Skin} skin */
  #measureHead(skin) {
    const rest = new Track(this.character.rig);
    const head = skin.measureHead(rest, this.#headJoint);
    if (head && head.radius > this.headRadius / 2) {
      this.#face = head.center.applyMatrix4(rest.joints[this.#headJoint].invert());
      this.headRadius = head.radius;
    }
  }
}
