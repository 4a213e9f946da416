/** The buttons that add things: pressed, or dragged into the picture. */
import { find, make, Rows } from "../panel/dom.js";
import { POINT, snap } from "./thing.js";

/** @import { App } from "../main.js" */
/** @import { Thing } from "./thing.js" */

/** @type {Partial<Thing>[]} */
const FURNITURE = [
  { name: "table", y: 0.375, width: 1.4, height: 0.75, depth: 0.8, solid: true },
  { name: "chair", y: 0.225, width: 0.45, height: 0.45, depth: 0.45, solid: true },
  { name: "wall", y: 1, width: 2, height: 2, depth: 0.1, solid: true },
  { name: "box", y: 0.15, width: 0.3, height: 0.3, depth: 0.3 },
  { name: "point", y: 1.5 },
];
const GRID_METRES = 0.5;
const GAP_METRES = 0.6;
const MAX_RADIUS_METRES = 10;
const RING_PLACES = [2, 6, 1, 7, 3, 5, 0, 4]; /* in eighths of a turn from the camera's side */

/** @param {Thing} thing */
const radiusOf = ({ width, depth }) => Math.hypot(width, depth) / 2;

/**
 * A place near the middle of the picture with room to walk round, and to its side if possible.
 * @param {Thing} thing
 * @param {App} app
 */
function freePlace(thing, { room, picture }) {
  const { x: centreX, z: centreZ } = picture?.centre ?? POINT;
  for (let radius = 0; ; radius += GRID_METRES) {
    for (const eighths of RING_PLACES) {
      const angle = (picture?.bearing ?? 0) + (eighths * Math.PI) / 4;
      const x = snap(centreX + radius * Math.sin(angle), GRID_METRES);
      const z = snap(centreZ + radius * Math.cos(angle), GRID_METRES);
      const gapTo = (/** @type {Thing} */ other) =>
        Math.hypot(other.x - x, other.z - z) - radiusOf(other) - radiusOf(thing);
      if (radius > MAX_RADIUS_METRES || room.things.every((other) => gapTo(other) > GAP_METRES)) {
        return { x, z };
      }
    }
  }
}

/**
 * @param {Thing} thing
 * @param {App} app
 */
function makeItem(thing, app) {
  const label = thing.kind === "object" ? thing.name : `copy of ${thing.name}`;
  const element = make("button", { value: label, className: thing.kind }, label);
  /** @param {{x: number, z: number}} place */
  const add = ({ x, z }) => app.room.add({ ...thing, name: app.room.freeName(thing.name), x, z });
  let wasDragged = false;
  element.onpointerdown = (event) => {
    wasDragged = false;
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    if (element.hasPointerCapture(event.pointerId)) {
      wasDragged = document.elementFromPoint(event.clientX, event.clientY) !== element;
      app.picture?.preview(thing, event);
    }
  };
  element.onpointerup = (event) => {
    const place = app.picture?.preview(thing, event);
    if (place) {
      add(place);
    }
  };
  element.onlostpointercapture = () => app.picture?.preview(null);
  element.onclick = ({ detail }) => {
    if (!wasDragged || detail === 0) {
      add(freePlace(thing, app));
      app.picture?.showRoom();
    }
  };
  return { element };
}

/** @param {App} app */
export function startStore(app) {
  const rows = new Rows(
    find("store", HTMLElement),
    (/** @type {Thing} */ thing) => thing,
    (thing) => makeItem(thing, app),
  );
  app.session.onStatus.listen(() => {
    /** @type {Partial<Thing>[]} */
    const copies = (app.session.status?.templates ?? []).map((name) => ({
      kind: "character",
      name,
      template: name,
    }));
    rows.show([...FURNITURE, ...copies].map((item) => ({ ...POINT, ...item })));
  });
}
