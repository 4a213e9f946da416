import { Vector3 } from "three";
import { find } from "../panel/dom.js";
import { keyOf } from "../room/thing.js";
import { Arranger } from "./arranger.js";
import { Viewpoint } from "./camera.js";
import { onGrid } from "./drags.js";
import { Guides } from "./guides.js";
import { Labels } from "./labels.js";
import { Menu } from "./menu.js";
import { Picker } from "./picker.js";
import { followPointer } from "./pointer.js";
import { Prop } from "./prop.js";
import { Shots } from "./shots.js";
import { MAX_FIGURES, Stage } from "./stage.js";

/** @import { App } from "../main.js" */
/** @import { Thing } from "../room/thing.js" */

const MAX_LABELS = 100;
/** What stands for a character that is being dragged into the room. */
const PERSON = { y: 0.85, width: 0.45, height: 1.7, depth: 0.25 };

/** Joins the daemon and the controls to the stage, and draws it. */
export class Picture {
  #canvas = find("canvas", HTMLCanvasElement);
  #spot = find("spot", HTMLElement);
  #guides = new Guides();
  /** @type {Prop | null} */
  #preview = null;
  #drawnMs = 0;
  #app;
  #viewpoint;
  #shots;

  /**
   * Throws if the browser has no WebGL.
   * @param {App} app
   */
  constructor(app) {
    const { session, room, selection, switches } = app;
    this.#app = app;
    this.stage = new Stage(this.#canvas, (text, name) => session.onProblem.emit(text, name));
    this.stage.scene.add(this.#guides.object);
    this.#viewpoint = new Viewpoint(this.#canvas);
    this.#shots = new Shots(app, this.stage, this.#viewpoint);
    this.picker = new Picker(this.#canvas, this.#viewpoint.camera);
    this.labels = new Labels(this.picker);
    this.menu = new Menu(selection);
    this.arranger = new Arranger(room, this.picker, () => this.#shots.hold());
    followPointer(app, this);

    session.onMessage.listen((message) => {
      if (message.type === "frame") {
        this.stage.figures.get(message.character.id)?.track.add(message);
      }
    });
    session.onStatus.listen(() => this.#paintSkeletons());
    session.onLost.listen(() => this.menu.close());
    room.onChange.listen(() => this.#showObjects());
    switches.tab.onChange.listen(
      () => this.isArranging && switches.view.value !== "room" && this.showRoom(),
    );
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    this.#resize();
    this.#showObjects();
    requestAnimationFrame((nowMs) => this.#onFrame(nowMs));
  }

  get isArranging() {
    const { tab, controls } = this.#app.switches;
    return tab.value === "room" && controls.isOn;
  }

  get eye() {
    return this.#viewpoint.camera.position;
  }

  get centre() {
    return this.#viewpoint.target;
  }

  get bearing() {
    return this.#viewpoint.bearing;
  }

  /** The characters to draw if there are too many, else none. */
  get narrowed() {
    const { session, selection } = this.#app;
    const { characters = [], character_count: count = 0 } = session.status ?? {};
    const names = new Set([selection.name, ...characters.map(({ name }) => name)]);
    return count > MAX_FIGURES ? [...names].slice(0, MAX_FIGURES) : [];
  }

  showRoom() {
    this.#shots.showRoom();
  }

  /**
   * Shows a thing that is being dragged in, on the floor under the pointer.
   * @param {Thing | null} thing null ends it
   * @param {MouseEvent} [event]
   * @returns {{x: number, z: number} | null} null if the pointer is not over the floor
   */
  preview(thing, event) {
    const isOver =
      event && document.elementFromPoint(event.clientX, event.clientY) === this.#canvas;
    const point = isOver && this.picker.onLevel(event);
    if (!thing || !point) {
      this.#preview?.dispose();
      this.#preview = null;
      return null;
    }
    const place = { x: onGrid(point.x, event), z: onGrid(point.z, event) };
    const shown = { ...thing, ...place, ...(thing.kind === "character" && PERSON) };
    this.#preview ??= new Prop(shown);
    this.#preview.update(shown);
    this.stage.scene.add(this.#preview.object);
    return place;
  }

  #showObjects() {
    this.stage.showObjects(this.#app.room.things.filter(({ kind }) => kind === "object"));
  }

  #paintSkeletons() {
    for (const { name, joint_owners: owners } of this.#app.session.status?.characters ?? []) {
      this.stage.figureNamed(name)?.skeleton.paint(owners);
    }
  }

  #resize() {
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth > 0 && clientHeight > 0) {
      this.stage.resize(clientWidth, clientHeight);
      this.#viewpoint.camera.aspect = clientWidth / clientHeight;
      this.#viewpoint.camera.updateProjectionMatrix();
    }
  }

  /** @param {number} nowMs */
  #onFrame(nowMs) {
    requestAnimationFrame((nextMs) => this.#onFrame(nextMs));
    const { session, switches } = this.#app;
    const { stage } = this;
    if (switches.picture.isOn) {
      stage.showCharacters(session.characters);
      const timeUs = session.clock.nowUs();
      stage.figures.forEach((figure) => figure.update(timeUs, switches.skeleton.isOn));
      this.#shots.update((nowMs - this.#drawnMs) / 1000);
      this.#showGuides();
      stage.draw(this.#viewpoint, switches.skeleton.isOn);
      this.#canvas.ariaBusy = `${!(session.status && stage.isComplete)}`;
    }
    this.#drawnMs = nowMs;
  }

  #showGuides() {
    const { session, room, selection, switches } = this.#app;
    const { chosen } = room;
    const isShown = switches.guides.isOn && switches.view.value !== "face";
    this.#guides.object.visible = isShown;
    const isOwn = chosen?.name === selection.name && !this.isArranging;
    this.#guides.mark(this.stage.figureNamed(selection.name), {
      figure:
        chosen?.kind === "character" && !isOwn ? this.stage.figureNamed(chosen.name) : undefined,
      prop: chosen?.kind === "object" ? this.stage.props.get(chosen.name) : undefined,
    });
    this.#guides.trace([...this.stage.figures.values()], session.status?.characters ?? []);
    const things = isShown ? room.things.slice(0, MAX_LABELS) : [];
    this.labels.show(things.flatMap((thing) => this.#labelFor(thing, thing === chosen)));
    this.arranger.showHandles(this.isArranging ? chosen : undefined);
    const { target } = this.menu;
    this.picker.pin(
      this.#spot,
      target && !("name" in target) ? new Vector3().copy(target) : undefined,
    );
  }

  /**
   * @param {Thing} thing
   * @param {boolean} isChosen
   */
  #labelFor(thing, isChosen) {
    const { kind, name } = thing;
    const drawn = kind === "object" ? this.stage.props.get(name) : this.stage.figureNamed(name);
    if (!drawn?.object.visible) {
      return [];
    }
    const bounds = drawn.bounds();
    const top = "face" in drawn ? drawn.face() : bounds.getCenter(new Vector3());
    /* Over a seat that is taken, its name would cover the sitter. */
    const isTaken = this.#app.session.status?.characters.some(({ seat }) => seat === name);
    top.y = kind === "object" && isTaken ? bounds.min.y : bounds.max.y;
    const isSelected =
      keyOf(thing) === keyOf({ kind: "character", name: this.#app.selection.name });
    return [{ thing, top, isSelected, isChosen }];
  }
}
