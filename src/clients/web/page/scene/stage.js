import { NeutralToneMapping, WebGLRenderer } from "three";
import { FollowCamera } from "./camera.js";
import { Figure } from "./figure.js";
import { Picker } from "./picker.js";
import { Studio } from "./studio.js";

/** @import { Character } from "../stream/decoder.js" */

/** More characters than this are not drawn. */
export const MAX_FIGURES = 32;
/** Skins are dimmed behind skeletons, so that the layers' colours stand out. */
const DIMMED_EXPOSURE = 0.22;

/** The picture: every character, and a camera on one of them. */
export class Stage {
  showSkeletons = false;
  /** @type {Map<number, Character>} */
  #characters = new Map();
  /** @type {Map<number, Figure>} */
  #figures = new Map();
  #studio = new Studio();
  #renderer;
  #onProblem;

  /**
   * Throws if the browser has no WebGL.
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onClick
   * @param {(character: Character, problem: string) => void} onProblem
   */
  constructor(canvas, onClick, onProblem) {
    this.#onProblem = onProblem;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = NeutralToneMapping;
    this.view = new FollowCamera(canvas);
    this.picker = new Picker(canvas, this.view.camera, onClick);
    this.#studio.scene.add(this.picker.marker);
    this.#resize(canvas);
    new ResizeObserver(() => this.#resize(canvas)).observe(canvas);
  }

  get figures() {
    return [...this.#figures.values()];
  }

  /** @param {number} id */
  figure(id) {
    return this.#figures.get(id);
  }

  /** @param {string} name */
  figureNamed(name) {
    return this.figures.find((figure) => figure.character.name === name);
  }

  /** @param {Character} character one that is new, or has a new rig */
  add(character) {
    this.remove(character.id);
    this.#characters.set(character.id, character);
  }

  /** @param {number} id */
  remove(id) {
    this.#figures.get(id)?.dispose();
    this.#figures.delete(id);
    this.#characters.delete(id);
  }

  clear() {
    [...this.#characters.keys()].forEach((id) => this.remove(id));
  }

  /**
   * @param {number} timeUs
   * @param {number} seconds since the last picture
   * @param {string} selected the name of the character to follow
   */
  draw(timeUs, seconds, selected) {
    this.#admitWaiting();
    this.#figures.forEach((figure) => figure.update(timeUs, this.showSkeletons));
    const followed = this.figureNamed(selected);
    if (followed?.object.visible) {
      this.view.follow(followed, seconds);
    }
    this.picker.fade(seconds);
    this.#studio.centre(this.view.target, this.view.camera.position);
    this.#renderer.toneMappingExposure = this.showSkeletons ? DIMMED_EXPOSURE : 1;
    this.#renderer.render(this.#studio.scene, this.view.camera);
  }

  #admitWaiting() {
    for (const character of this.#characters.values()) {
      if (this.#figures.size >= MAX_FIGURES) {
        return;
      }
      if (!this.#figures.has(character.id)) {
        this.#admit(character);
      }
    }
  }

  /** @param {Character} character */
  #admit(character) {
    const figure = new Figure(character);
    this.#figures.set(character.id, figure);
    this.#studio.scene.add(figure.object);
    figure.load().then(
      (unbound) =>
        unbound.length > 0 &&
        this.#onProblem(character, `not found in the avatar: ${unbound.join(", ")}`),
      (error) =>
        this.#onProblem(
          character,
          `showing the skeleton, as the avatar did not load: ${error.message}`,
        ),
    );
  }

  /** @param {HTMLCanvasElement} canvas */
  #resize({ clientWidth, clientHeight }) {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.view.camera.aspect = clientWidth / Math.max(clientHeight, 1);
    this.view.camera.updateProjectionMatrix();
  }
}
