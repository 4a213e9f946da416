import { NeutralToneMapping, WebGLRenderer } from "three";
import { keyOf } from "../room/thing.js";
import { Figure } from "./figure.js";
import { Prop } from "./prop.js";
import { Studio } from "./studio.js";

/** @import { Raycaster } from "three" */
/** @import { Thing } from "../room/thing.js" */
/** @import { Character } from "../stream/decoder.js" */
/** @import { Viewpoint } from "./camera.js" */

/** More characters than this are not drawn. */
export const MAX_FIGURES = 32;
/** Skins are dimmed behind skeletons, so that the layers' colours stand out. */
const DIMMED_EXPOSURE = 0.22;

/** @param {string[]} files */
const missingTextures = (files) =>
  files.length > 0 ? [`textures not found in or below its folder: ${files.join(", ")}`] : [];

/** The characters and objects, as they are drawn. */
export class Stage {
  /** @type {Map<number, Figure>} by the character's id */
  figures = new Map();
  /** @type {Map<string, Prop>} by the object's id */
  props = new Map();
  #studio = new Studio();
  scene = this.#studio.scene;
  #renderer;
  #onProblem;

  /**
   * Throws if the browser has no WebGL.
   * @param {HTMLCanvasElement} canvas
   * @param {(problem: string, name: string) => void} onProblem
   */
  constructor(canvas, onProblem) {
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (!context) {
      throw new Error("This browser has no WebGL 2.");
    }
    this.#onProblem = onProblem;
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = NeutralToneMapping;
  }

  /** Whether every avatar and model has come, and every character has a pose. */
  get isComplete() {
    const all = [...this.figures.values(), ...this.props.values()];
    return all.every(({ loaded, object }) => loaded && object.visible);
  }

  /** @param {string | undefined} name */
  figureNamed(name) {
    return [...this.figures.values()].find((figure) => figure.character.name === name);
  }

  /** @param {Map<number, Character>} characters one with a new rig is a new object */
  showCharacters(characters) {
    for (const [id, figure] of this.figures) {
      if (characters.get(id) !== figure.character) {
        figure.dispose();
        this.figures.delete(id);
      }
    }
    for (const character of characters.values()) {
      if (this.figures.size >= MAX_FIGURES) {
        return;
      }
      if (!this.figures.has(character.id)) {
        this.#addFigure(character);
      }
    }
  }

  /** @param {Thing[]} objects */
  showObjects(objects) {
    const wanted = new Map(objects.map((thing) => [thing.name, thing]));
    for (const [name, prop] of this.props) {
      if (!wanted.has(name) || wanted.get(name)?.model !== prop.thing.model) {
        prop.dispose();
        this.props.delete(name);
      }
    }
    objects.forEach((thing) => (this.props.get(thing.name) ?? this.#addProp(thing)).update(thing));
  }

  /**
   * The nearest thing in the ray's way.
   * @param {Raycaster} raycaster
   */
  hit(raycaster) {
    const { ray } = raycaster;
    const hits = [
      ...[...this.figures.values()].map((figure) => ({
        key: keyOf({ kind: "character", name: figure.character.name }),
        point: figure.hit(ray),
      })),
      ...[...this.props.values()].map((prop) => ({
        key: keyOf(prop.thing),
        point: prop.hit(raycaster),
      })),
    ].flatMap(({ key, point }) => (point ? [{ key, point }] : []));
    return hits
      .sort((a, b) => a.point.distanceTo(ray.origin) - b.point.distanceTo(ray.origin))
      .at(0);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(width, height, false);
  }

  /**
   * @param {Viewpoint} viewpoint
   * @param {boolean} isDimmed
   */
  draw({ camera, target }, isDimmed) {
    this.#studio.centre(target, camera.position);
    this.#renderer.toneMappingExposure = isDimmed ? DIMMED_EXPOSURE : 1;
    this.#renderer.render(this.scene, camera);
  }

  /** @param {Character} character */
  async #addFigure(character) {
    const figure = new Figure(character);
    this.figures.set(character.id, figure);
    this.scene.add(figure.object);
    const problems = await figure.load().then(
      ({ unbound, missing }) => [
        ...(unbound.length > 0 ? [`not found in the avatar: ${unbound.join(", ")}`] : []),
        ...missingTextures(missing),
      ],
      (error) => [`showing the skeleton, as the avatar did not load: ${error.message}`],
    );
    problems.forEach((problem) => this.#onProblem(problem, character.name));
  }

  /** @param {Thing} thing */
  #addProp(thing) {
    const prop = new Prop(thing);
    this.props.set(thing.name, prop);
    this.scene.add(prop.object);
    if (thing.model) {
      prop
        .load(thing.model)
        .then(missingTextures, (error) => [
          `showing a box, as the model did not load: ${error.message}`,
        ])
        .then((problems) => problems.forEach((problem) => this.#onProblem(problem, thing.name)));
    }
    return prop;
  }
}
