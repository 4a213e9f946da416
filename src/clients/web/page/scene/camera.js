import { MathUtils, PerspectiveCamera, Spherical, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** @import { Figure } from "./figure.js" */

/** @typedef {"body" | "face"} View */

/** Distances are in heights of the character, angles in radians, and `lag` in seconds. */
const VIEWS = {
  body: { distance: 2.5, side: 0.45, tilt: 1.45, lag: 0.25 },
  face: { distance: 0.42, side: 0.12, tilt: 1.55, lag: 0.06 },
};
const FIELD_OF_VIEW = 30;
const UP = new Vector3(0, 1, 0);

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

/** An orbit camera that travels with one character. */
export class FollowCamera {
  camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.05, 200);
  #controls;
  /** @type {View} */
  #view = "body";
  /** @type {{id: number, height: number, root: Vector3, aim: Vector3, yaw: number} | null} */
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

  /**
   * Frames the character afresh.
   * @param {View} view
   */
  show(view) {
    this.#view = view;
    this.#followed = null;
  }

  /**
   * @param {Figure} figure
   * @param {number} seconds since the last update
   */
  follow(figure, seconds) {
    const root = new Vector3().setFromMatrixPosition(figure.track.root);
    const aim =
      this.#view === "face"
        ? figure.face()
        : figure.foothold().addScaledVector(UP, figure.height * 0.53);
    /* The root is followed exactly, and the body's sway about it only slowly. */
    aim.sub(root);
    const now = { id: figure.character.id, height: figure.height, root, aim, yaw: figure.yaw() };
    const before = this.#followed;
    if (before?.id === now.id && before.height === now.height) {
      aim.lerp(before.aim, Math.exp(-seconds / VIEWS[this.#view].lag));
      const step = root.clone().add(aim).sub(before.root).sub(before.aim);
      this.target.add(step);
      this.camera.position.add(step);
      this.#orbit(this.#view === "face" ? now.yaw - before.yaw : 0, 0, 1);
    } else {
      this.#frame(figure, root.clone().add(aim));
    }
    this.#followed = now;
  }

  /**
   * @param {Figure} figure
   * @param {Vector3} target
   */
  #frame(figure, target) {
    const { distance, side, tilt } = VIEWS[this.#view];
    const radius = (distance * figure.height) / Math.min(1, this.camera.aspect * 1.4);
    this.target.copy(target);
    this.camera.position.setFromSphericalCoords(radius, tilt, figure.yaw() + side).add(target);
    this.camera.far = Math.max(200, 100 * figure.height);
    this.camera.updateProjectionMatrix();
    this.#controls.update();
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
