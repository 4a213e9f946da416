import { bestBearing, frameFigure, frameRoom } from "./framing.js";

/** @import { App } from "../main.js" */
/** @import { Viewpoint } from "./camera.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Shot } from "./framing.js" */
/** @import { Stage } from "./stage.js" */

const EDGE = 0.88; /* in halves of the picture, from its middle */

/** Decides when the camera takes a new shot: for a new view, subject or avatar. */
export class Shots {
  /** What the present shot is of; empty if a new one is due. */
  #subject = "";
  /** Until the stage has first been complete, shots are cut to and made again as it fills. */
  #isSettled = false;
  /** @type {number | undefined} for the next shot of the room */
  #bearing;
  #app;
  #stage;
  #viewpoint;

  /**
   * @param {App} app
   * @param {Stage} stage
   * @param {Viewpoint} viewpoint
   */
  constructor(app, stage, viewpoint) {
    this.#app = app;
    this.#stage = stage;
    this.#viewpoint = viewpoint;
    app.switches.view.onChange.listen(() => (this.#subject = ""));
  }

  /** Brings everything into view, from the side on which the camera is. */
  showRoom() {
    this.#bearing = this.#viewpoint.bearing;
    this.#app.switches.view.pick("room");
  }

  /** Stops following, and stays where it is. */
  hold() {
    this.#app.switches.view.value = this.#subject = "room";
  }

  /** @param {number} seconds since the last call */
  update(seconds) {
    const { switches, room, selection, session } = this.#app;
    if (!session.status) {
      return;
    }
    switches.view.value ||=
      room.things.length === 1 && switches.tab.value !== "room" ? "body" : "room";
    const figure = this.#stage.figureNamed(selection.name);
    const view = switches.view.value;
    if (view === "room" || !selection.character) {
      this.#keepInView(figure);
      this.#take("room", () => this.#frameRoom());
    } else if ((view === "body" || view === "face") && figure?.object.visible && figure.loaded) {
      this.#take(`${view} ${figure.character.id} ${figure.height}`, () =>
        frameFigure(view, figure, this.#boxes(figure), this.#viewpoint.camera),
      );
      this.#viewpoint.follow(view, figure, seconds);
    }
    this.#isSettled ||= this.#stage.isComplete;
    this.#viewpoint.advance(seconds);
  }

  /**
   * @param {string} subject
   * @param {() => Shot} frame
   */
  #take(subject, frame) {
    if (subject !== this.#subject || !this.#isSettled) {
      this.#subject = subject;
      this.#viewpoint.show(frame(), !this.#isSettled);
    }
  }

  /**
   * The room's shot widens for a character that walks out of it, unless the user has chosen it.
   * @param {Figure | undefined} figure
   */
  #keepInView(figure) {
    const { camera, isByHand, bearing } = this.#viewpoint;
    const isOutside = [figure?.face(), figure?.foothold()].some((point) => {
      const { x = 0, y = 0 } = point?.project(camera) ?? {};
      return Math.max(Math.abs(x), Math.abs(y)) > EDGE;
    });
    const isSteady = this.#subject === "room" && this.#isSettled;
    if (isOutside && isSteady && !isByHand && this.#app.switches.tab.value !== "room") {
      this.#subject = "";
      this.#bearing = bearing;
    }
  }

  #frameRoom() {
    const selected = this.#stage.figureNamed(this.#app.selection.name);
    const figures = [...this.#stage.figures.values()]
      .filter((figure) => figure.object.visible)
      .sort((a, b) => Number(b === selected) - Number(a === selected));
    /* The way that a walker faces will soon be another. */
    const walkers = this.#app.session.status?.characters.filter(({ walking }) => walking) ?? [];
    const still = figures.filter(
      ({ character }) => !walkers.some(({ name }) => name === character.name),
    );
    const bearing = this.#bearing ?? bestBearing(still.map((figure) => figure.yaw()));
    this.#bearing = undefined;
    return frameRoom(figures, this.#boxes(), this.#viewpoint.camera, bearing);
  }

  /** @param {object} [except] */
  #boxes(except) {
    const { figures, props } = this.#stage;
    return [...figures.values(), ...props.values()]
      .filter((each) => each !== except && each.object.visible)
      .map((each) => each.bounds());
  }
}
