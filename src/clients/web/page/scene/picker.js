import { Mesh, MeshBasicMaterial, Plane, Raycaster, RingGeometry, Vector2, Vector3 } from "three";

/** @import { Camera } from "three" */
/** @import { Figure } from "./figure.js" */

const CLICK_SLOP_PIXELS = 4;
const MARKER_SECONDS = 1.5;
const MAX_WALK_METRES = 50;
/** Looked-at points lie this far from the face to the camera. */
const LOOK_DEPTH = 0.4;

/** Turns clicks on the canvas into places in the scene, and marks them for a moment. */
export class Picker {
  marker = new Mesh(
    new RingGeometry(0.75, 1, 40),
    new MeshBasicMaterial({
      color: "#7cc4ff",
      transparent: true,
      opacity: 0,
      depthWrite: false,
      toneMapped: false,
    }),
  );
  #raycaster = new Raycaster();
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {() => void} onClick may ask the methods below where it was
   */
  constructor(canvas, camera, onClick) {
    this.#camera = camera;
    const pressed = new Vector2();
    canvas.addEventListener("pointerdown", (event) => pressed.set(event.offsetX, event.offsetY));
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      if (pressed.distanceTo(new Vector2(offsetX, offsetY)) <= CLICK_SLOP_PIXELS) {
        const spot = new Vector2(
          (2 * offsetX) / canvas.clientWidth - 1,
          1 - (2 * offsetY) / canvas.clientHeight,
        );
        this.#raycaster.setFromCamera(spot, camera);
        onClick();
      }
    });
  }

  /**
   * The nearest that was clicked on.
   * @param {Figure[]} figures
   * @returns {Figure | undefined}
   */
  figure(figures) {
    const { ray } = this.#raycaster;
    const distance = (/** @type {Figure} */ figure) => figure.bounds().distanceToPoint(ray.origin);
    return figures
      .filter((figure) => ray.intersectsBox(figure.bounds()))
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  /** Null for a click on the sky or the far distance. */
  groundPoint() {
    const point = this.#raycaster.ray.intersectPlane(
      new Plane(new Vector3(0, 1, 0), 0),
      new Vector3(),
    );
    if (!point || point.distanceTo(this.#camera.position) > MAX_WALK_METRES) {
      return null;
    }
    this.#mark(point, 0.14).rotation.set(-Math.PI / 2, 0, 0);
    return point;
  }

  /**
   * A point in the air, between the figure and the camera.
   * @param {Figure} figure
   */
  airPoint(figure) {
    const distance = figure.face().distanceTo(this.#camera.position) * (1 - LOOK_DEPTH);
    const point = this.#raycaster.ray.at(distance, new Vector3());
    this.#mark(point, distance / 100).quaternion.copy(this.#camera.quaternion);
    return point;
  }

  /** @param {number} seconds since the last call */
  fade(seconds) {
    const { material } = this.marker;
    material.opacity = Math.max(material.opacity - seconds / MARKER_SECONDS, 0);
    this.marker.visible = material.opacity > 0;
  }

  /**
   * @param {Vector3} point
   * @param {number} radius
   */
  #mark(point, radius) {
    this.marker.position.copy(point);
    this.marker.scale.setScalar(radius);
    this.marker.material.opacity = 1;
    return this.marker;
  }
}
