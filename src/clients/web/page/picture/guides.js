/** What is drawn only for the one who directs: the selection, routes and lines of sight. */
import * as THREE from "three";

/** @import { CharacterStatus } from "../daemon/status.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Prop } from "./prop.js" */

const COLOURS = { selected: "#7cc4ff", chosen: "#ffc857", route: "#4fd1a1", gaze: "#ff8fd0" };
const MAX_DOTS = 2048;
const ABOVE_FLOOR = 0.004;

/** @param {string} color */
const flat = (color) => new THREE.MeshBasicMaterial({ color, toneMapped: false });

/** A ring on the floor, with a point at its front. */
class Ring extends THREE.Group {
  /** @param {string} colour */
  constructor(colour) {
    super();
    const shapes = [
      new THREE.RingGeometry(0.93, 1, 48),
      new THREE.CircleGeometry(0.16, 3, -Math.PI / 2).translate(0, -1.04, 0),
    ];
    this.add(...shapes.map((shape) => new THREE.Mesh(shape.rotateX(-Math.PI / 2), flat(colour))));
  }

  /** @param {Figure | undefined} figure */
  surround(figure) {
    this.visible = Boolean(figure?.object.visible);
    if (figure) {
      this.position.setFromMatrixPosition(figure.track.root).y += ABOVE_FLOOR;
      this.rotation.y = figure.yaw();
      this.scale.setScalar(figure.height * 0.2);
    }
  }
}

/** Dotted lines, which WebGL draws more boldly than its own lines. */
class Dots extends THREE.InstancedMesh {
  #spacing;

  /**
   * @param {THREE.BufferGeometry} dot
   * @param {string} colour
   * @param {number} spacing in metres
   */
  constructor(dot, colour, spacing) {
    super(dot, flat(colour), MAX_DOTS);
    this.#spacing = spacing;
    this.frustumCulled = false;
  }

  /** @param {THREE.Vector3[][]} lines each ends in a large dot, from which the others are spaced */
  show(lines) {
    this.count = 0;
    for (const points of lines.map((line) => line.toReversed())) {
      this.#add(points[0], 3);
      let ahead = this.#spacing;
      points.slice(1).forEach((to, i) => {
        const length = points[i].distanceTo(to);
        for (; ahead < length && this.count < MAX_DOTS; ahead += this.#spacing) {
          this.#add(points[i].clone().lerp(to, ahead / length), 1);
        }
        ahead -= length;
      });
    }
    this.instanceMatrix.needsUpdate = true;
  }

  /**
   * @param {THREE.Vector3} point
   * @param {number} size
   */
  #add(point, size) {
    if (this.count < MAX_DOTS) {
      this.setMatrixAt(
        this.count++,
        new THREE.Matrix4().makeScale(size, size, size).setPosition(point),
      );
    }
  }
}

/**
 * A figure, and its status. That is up to half a second older than its pose.
 * @typedef {{figure: Figure, status: CharacterStatus}} Actor
 */

/** @param {Figure} figure */
const rootOf = (figure) => new THREE.Vector3().setFromMatrixPosition(figure.track.root);

/** @param {Actor} actor @returns {THREE.Vector3[]} what it has yet to walk */
function routeLine({ figure, status: { position, route } }) {
  const root = rootOf(figure);
  root.y += ABOVE_FLOOR;
  const points = [[position[0], position[2]], ...route].map(
    ([x, z]) => new THREE.Vector3(x, root.y, z),
  );
  const gaps = route.map((_, i) =>
    new THREE.Line3(points[i], points[i + 1])
      .closestPointToPoint(root, true, new THREE.Vector3())
      .distanceTo(root),
  );
  return [root, ...points.slice(gaps.indexOf(Math.min(...gaps)) + 1)];
}

/**
 * From just before the face. One that ends on another character goes with it, and stops short.
 * @param {Actor} actor
 * @param {number[]} gaze
 * @param {Actor[]} actors
 */
function gazeLine({ figure }, gaze, actors) {
  const [from, to] = [figure.face(), new THREE.Vector3(...gaze)];
  const other = actors.find((each) => {
    const moved = rootOf(each.figure).sub(new THREE.Vector3(...each.status.position));
    const isAtFace = each.figure.face().sub(moved).distanceTo(to) < 2 * each.figure.headRadius;
    return each.figure !== figure && isAtFace;
  })?.figure;
  const end = other?.face() ?? to;
  const way = end.clone().sub(from).normalize();
  from.addScaledVector(way, 1.5 * figure.headRadius);
  return [from, end.addScaledVector(way, -1.7 * (other?.headRadius ?? 0))];
}

export class Guides {
  object = new THREE.Group();
  #selected = new Ring(COLOURS.selected);
  #chosen = new Ring(COLOURS.chosen);
  #outline = new THREE.LineSegments(
    new THREE.EdgesGeometry(new THREE.BoxGeometry()),
    new THREE.LineBasicMaterial({ color: COLOURS.chosen, toneMapped: false }),
  );
  #routes = new Dots(new THREE.CircleGeometry(0.03, 16).rotateX(-Math.PI / 2), COLOURS.route, 0.14);
  #gazes = new Dots(new THREE.SphereGeometry(0.009, 8, 6), COLOURS.gaze, 0.07);

  constructor() {
    this.#outline.matrixAutoUpdate = false;
    this.object.add(this.#selected, this.#chosen, this.#outline, this.#routes, this.#gazes);
  }

  /**
   * @param {Figure | undefined} selected
   * @param {{figure?: Figure, prop?: Prop}} chosen
   */
  mark(selected, { figure, prop }) {
    this.#selected.surround(selected === figure ? undefined : selected);
    this.#chosen.surround(figure);
    this.#outline.visible = Boolean(prop);
    if (prop) {
      const size = prop.box.getSize(new THREE.Vector3()).addScalar(0.01);
      this.#outline.matrix.copy(prop.object.matrixWorld).scale(size);
    }
  }

  /**
   * @param {Figure[]} figures
   * @param {CharacterStatus[]} characters
   */
  trace(figures, characters) {
    const actors = figures.flatMap((figure) => {
      const status = characters.find(({ name }) => name === figure.character.name);
      return status && figure.object.visible ? [{ figure, status }] : [];
    });
    this.#routes.show(actors.filter(({ status }) => status.route.length > 0).map(routeLine));
    this.#gazes.show(
      actors.flatMap((each) =>
        each.status.gaze ? [gazeLine(each, each.status.gaze, actors)] : [],
      ),
    );
  }
}
