import { MathUtils, PerspectiveCamera, Spherical, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { aimAt } from "./framing.js";

/** @import { Figure } from "./figure.js" */
/** @import { Shot } from "./framing.js" */

const FIELD_OF_VIEW = 30;
/** How long the camera takes to follow the body's sway about its root, in seconds. */
const LAGS = { body: 0.25, face: 0.06 };
const GLIDE_SECONDS = 0.12; /* in which a move to a new shot goes two thirds of the way */
const CUTS = matchMedia("(prefers-reduced-motion)");

/** @type {Record<string, [turn: number, tilt: number, zoom: number] | undefined>} */
const KEYS = {
  ArrowLeft: [-0.15, 0, 1],
  ArrowRight: [0.15, 0, 1],
  ArrowUp: [0, -0.1, 1],
  ArrowDown: [0, 0.1, 1],
  "+": [0, 0, 0.85],
  "=": [0, 0, 0.85],
  "-": [0, 0, 1 / 0.85],
};

/** An orbit camera that glides to a shot, and can travel with a character. */
export class Viewpoint {
  camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.05, 200);
  #controls;
  #shotFrom = new Vector3();
  /** @type {Shot} how far each has still to go */
  #glide = { target: new Vector3(), position: new Vector3() };
  /** @type {{root: Vector3, aim: Vector3, yaw: number} | null} */
  #followed = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.camera.position.set(0, 1.2, 4);
    this.#controls = new OrbitControls(this.camera, canvas);
    this.#controls.maxPolarAngle = Math.PI * 0.55;
    this.#controls.minDistance = 0.15;
    canvas.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get target() {
    return this.#controls.target;
  }

  /** The way from the target to the camera, as a yaw in radians. */
  get bearing() {
    return this.#controls.getAzimuthalAngle();
  }

  /** Whether the user has moved it since its latest shot. */
  get isByHand() {
    return this.camera.position.clone().add(this.#glide.position).distanceTo(this.#shotFrom) > 0.01;
  }

  /**
   * @param {Shot} shot
   * @param {boolean} isCut
   */
  show({ target, position }, isCut) {
    this.#followed = null;
    this.#shotFrom.copy(position);
    this.#glide.target.subVectors(target, this.target);
    this.#glide.position.subVectors(position, this.camera.position);
    this.camera.far = Math.max(200, 40 * position.distanceTo(target));
    this.camera.updateProjectionMatrix();
    this.advance(isCut || CUTS.matches ? Infinity : 0);
  }

  /** @param {number} seconds since the last call */
  advance(seconds) {
    const share = 1 - Math.exp(-seconds / GLIDE_SECONDS);
    this.target.addScaledVector(this.#glide.target, share);
    this.camera.position.addScaledVector(this.#glide.position, share);
    Object.values(this.#glide).forEach((rest) => rest.multiplyScalar(1 - share));
    this.#controls.update();
    this.camera.updateMatrixWorld();
  }

  /**
   * Travels with the character that the latest shot was of.
   * @param {"body" | "face"} view
   * @param {Figure} figure
   * @param {number} seconds since the last call
   */
  follow(view, figure, seconds) {
    const root = new Vector3().setFromMatrixPosition(figure.track.root);
    const now = { root, aim: aimAt(view, figure).sub(root), yaw: figure.yaw() };
    const before = this.#followed ?? now;
    now.aim.lerp(before.aim, Math.exp(-seconds / LAGS[view]));
    const step = root.clone().add(now.aim).sub(before.root).sub(before.aim);
    this.target.add(step);
    this.camera.position.add(step);
    this.#orbit(view === "face" ? now.yaw - before.yaw : 0, 0, 1);
    this.#followed = now;
  }

  /**
   * @param {number} turn
   * @param {number} tilt
   * @param {number} zoom
   */
  #orbit(turn, tilt, zoom) {
    const { radius, phi, theta } = new Spherical().setFromVector3(
      this.camera.position.clone().sub(this.target),
    );
    const tilted = MathUtils.clamp(phi + tilt, 0.01, this.#controls.maxPolarAngle);
    this.camera.position
      .setFromSphericalCoords(radius * zoom, tilted, theta + turn)
      .add(this.target);
    this.#controls.update();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const move = KEYS[event.key];
    if (move && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      this.#orbit(...move);
    }
  }
}
