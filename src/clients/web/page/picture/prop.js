import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { isBox, quaternionOf } from "../room/thing.js";
import { disposeMeshes, loadAvatarFile, meshesOf } from "./avatar-file.js";

/** @import { Thing } from "../room/thing.js" */

const SOLID_COLOUR = "#c2a383";
const OPEN_COLOUR = "#9fb4d0";
const POINT_RADIUS = 0.05;
const LEAST_SIZE = 0.01;
const EDGE_RADIUS = 0.015;

/** @param {Thing} thing */
function sizeOf(thing) {
  return isBox(thing)
    ? new THREE.Vector3(thing.width, thing.height, thing.depth).max(
        new THREE.Vector3().setScalar(LEAST_SIZE),
      )
    : new THREE.Vector3().setScalar(2 * POINT_RADIUS);
}

/**
 * A model's bounds, and the height above their bottom of what is uppermost in their middle.
 * @param {THREE.Object3D} model
 */
function measure(model) {
  const bounds = new THREE.Box3().setFromObject(model);
  const above = bounds.getCenter(new THREE.Vector3()).setY(bounds.max.y + 1);
  const [hit] = new THREE.Raycaster(above, new THREE.Vector3(0, -1, 0)).intersectObject(model);
  return { bounds, middleHeight: (hit?.point.y ?? bounds.max.y) - bounds.min.y };
}

/** An object on the stage: its model, or else a box, or a ball for a point. */
export class Prop {
  object = new THREE.Group();
  /** Round it, in its own space. */
  box = new THREE.Box3();
  /** Whether the model has been loaded, or has turned out to be missing. */
  loaded = true;
  #material = new THREE.MeshStandardMaterial({ roughness: 0.8 });
  #shape = new THREE.Mesh(new THREE.BufferGeometry(), this.#material);
  /** @type {{object: THREE.Object3D} & ReturnType<typeof measure> | null} */
  #model = null;

  /** @param {Thing} thing */
  constructor(thing) {
    this.thing = thing;
    this.#shape.castShadow = this.#shape.receiveShadow = true;
    this.object.add(this.#shape);
    this.update(thing);
  }

  /**
   * @param {string} url
   * @returns {Promise<string[]>} the textures that are missing
   */
  async load(url) {
    this.loaded = false;
    try {
      const file = await loadAvatarFile(url);
      if (!file || meshesOf(file).length === 0) {
        throw new Error("it has no mesh");
      }
      const object = new THREE.Group().add(clone(file));
      meshesOf(object).forEach((mesh) => (mesh.castShadow = mesh.receiveShadow = true));
      this.#model = { object, ...measure(object) };
      this.#shape.visible = false;
      this.object.add(object);
      this.update(this.thing);
      return file.userData.missing;
    } finally {
      this.loaded = true;
    }
  }

  /** @param {Thing} thing */
  update(thing) {
    const size = sizeOf(thing);
    if (!size.equals(this.box.getSize(new THREE.Vector3())) || isBox(thing) !== isBox(this.thing)) {
      this.box.setFromCenterAndSize(new THREE.Vector3(), size);
      this.#shape.geometry.dispose();
      this.#shape.geometry = isBox(thing)
        ? new RoundedBoxGeometry(size.x, size.y, size.z, 2, EDGE_RADIUS)
        : new THREE.SphereGeometry(POINT_RADIUS, 20, 12);
    }
    this.thing = thing;
    this.#material.color.set(thing.solid ? SOLID_COLOUR : OPEN_COLOUR);
    this.object.position.set(thing.x, thing.y, thing.z);
    this.object.quaternion.fromArray(quaternionOf(thing));
    this.#fitModel(size);
    this.object.updateMatrixWorld();
  }

  /** In world space. */
  bounds() {
    return new THREE.Box3().setFromObject(this.object);
  }

  /**
   * @param {THREE.Raycaster} raycaster
   * @returns {THREE.Vector3 | undefined} where it meets the box or the model
   */
  hit(raycaster) {
    const { matrixWorld } = this.object;
    const ray = raycaster.ray.clone().applyMatrix4(matrixWorld.clone().invert());
    const reach = this.box.clone().expandByScalar(isBox(this.thing) ? 0 : POINT_RADIUS);
    const onBox = ray.intersectBox(reach, new THREE.Vector3())?.applyMatrix4(matrixWorld);
    return onBox ?? (this.#model ? raycaster.intersectObject(this.object)[0]?.point : undefined);
  }

  dispose() {
    this.object.removeFromParent();
    disposeMeshes(this.object);
  }

  /**
   * A model fills its box, and keeps its own size on a point. A seat's box leaves out the back, so
   * if that distorts it less, it is the model's middle that comes to the top of the box.
   * @param {THREE.Vector3} size
   */
  #fitModel(size) {
    if (!this.#model) {
      return;
    }
    const { object, bounds, middleHeight } = this.#model;
    object.scale.setScalar(1);
    object.position.setScalar(0);
    if (isBox(this.thing)) {
      const own = bounds.getSize(new THREE.Vector3()).addScalar(1e-6);
      const scale = object.scale.copy(size).divide(own);
      const distortion = (/** @type {number} */ y) =>
        Math.abs(Math.log(y ** 2 / scale.x / scale.z));
      const asSeat = size.y / middleHeight;
      scale.y = distortion(asSeat) < distortion(scale.y) ? asSeat : scale.y;
      bounds.getCenter(object.position).setY(bounds.min.y).multiply(scale).negate();
      object.position.y -= size.y / 2;
    }
  }
}
