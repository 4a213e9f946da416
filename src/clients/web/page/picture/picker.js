import { Plane, Raycaster, Vector2, Vector3 } from "three";

/** @import { Camera } from "three" */

const MAX_METRES = 60;
/* In halves of the picture, from its middle. */
const EDGE = 0.94;
const JUST_OUTSIDE = 1.3;

/** Goes between places on the screen and places in the room. */
export class Picker {
  #canvas;
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.#canvas = canvas;
    this.#camera = camera;
  }

  /** @param {MouseEvent} event */
  cast({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const spot = new Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    );
    const raycaster = new Raycaster();
    raycaster.setFromCamera(spot, this.#camera);
    return raycaster;
  }

  /**
   * On a level plane. Null for the sky or the far distance.
   * @param {MouseEvent} event
   * @param {number} [height]
   */
  onLevel(event, height = 0) {
    return this.#onPlane(event, new Plane(new Vector3(0, 1, 0), -height));
  }

  /**
   * On the upright plane through `point` that faces the camera.
   * @param {MouseEvent} event
   * @param {Vector3} point
   */
  onUpright(event, point) {
    const normal = this.#camera.position.clone().sub(point).setY(0).normalize();
    return this.#onPlane(event, new Plane().setFromNormalAndCoplanarPoint(normal, point));
  }

  /**
   * Puts an element that lies over the canvas at a point of the room.
   * @param {HTMLElement} element
   * @param {Vector3 | undefined} point nothing hides it. One just outside the picture is kept at
   *   its edge, where it can still be reached.
   */
  pin(element, point) {
    const spot = point?.clone().project(this.#camera);
    element.hidden =
      !spot || Math.abs(spot.z) > 1 || Math.max(Math.abs(spot.x), Math.abs(spot.y)) > JUST_OUTSIDE;
    if (spot) {
      spot.clampScalar(-EDGE, EDGE);
      element.style.left = `${50 + 50 * spot.x}%`;
      element.style.top = `${50 - 50 * spot.y}%`;
    }
  }

  /**
   * @param {MouseEvent} event
   * @param {Plane} plane
   */
  #onPlane(event, plane) {
    const point = this.cast(event).ray.intersectPlane(plane, new Vector3());
    return point && point.distanceTo(this.#camera.position) < MAX_METRES ? point : null;
  }
}
