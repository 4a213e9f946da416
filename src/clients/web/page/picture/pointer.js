/** What the pointer does in the picture. No single click sends a command. */
import { Vector3 } from "three";
import { find } from "../panel/dom.js";
import { CLICK_SLOP_PIXELS } from "./arranger.js";

/** @import { App } from "../main.js" */
/** @import { Spot } from "../panel/actions.js" */
/** @import { Picture } from "./picture.js" */

/** A point in the air lies this far along the way from the camera to what it looks at. */
const AIR_DEPTH = 0.6;

/**
 * @param {MouseEvent} event
 * @param {App} app
 * @param {Picture} picture
 */
function thingAt(event, { room }, { stage, picker, labels }) {
  const named = room.find(labels.keyAt(event) ?? "");
  const hit = stage.hit(picker.cast(event));
  const thing = named ?? room.find(hit?.key ?? "");
  return thing && { thing, grip: hit && !named ? hit.point : new Vector3().copy(thing) };
}

/**
 * @param {MouseEvent} event
 * @param {Picture} picture
 * @returns {Spot}
 */
function spotAt(event, { picker, eye, centre }) {
  const floor = picker.onLevel(event);
  const { x, y, z } =
    floor ?? picker.cast(event).ray.at(AIR_DEPTH * eye.distanceTo(centre), new Vector3());
  return { kind: floor ? "floor" : "air", x, y, z };
}

/**
 * A character is selected, and the floor is walked to.
 * @param {MouseEvent} event
 * @param {App} app
 * @param {Picture} picture
 */
function onDoubleClick(event, app, picture) {
  const { thing } = thingAt(event, app, picture) ?? {};
  const spot = spotAt(event, picture);
  if (thing?.kind === "character") {
    picture.menu.close();
    app.selection.select(thing.name);
  } else if (!thing && spot.kind === "floor" && !picture.isArranging) {
    picture.menu.close();
    app.selection.send(["walk"], spot.x, spot.z);
  }
}

/**
 * @param {App} app
 * @param {Picture} picture
 */
export function followPointer(app, picture) {
  const canvas = find("canvas", HTMLCanvasElement);
  let pressed = { x: 0, y: 0 };
  /** @param {PointerEvent} event */
  const onPress = (event) => {
    pressed = { x: event.clientX, y: event.clientY };
    const mayGrab = picture.isArranging && event.button === 0 && event.isPrimary;
    const found = mayGrab && event.target === canvas && thingAt(event, app, picture);
    if (found) {
      event.stopPropagation(); /* the camera is not to orbit */
      picture.arranger.grab(event, found.thing, found.grip);
    }
  };
  find("stage", HTMLElement).addEventListener("pointerdown", onPress, { capture: true });
  canvas.onpointermove = (event) => {
    if (event.buttons === 0) {
      const hand = picture.isArranging ? "grab" : "pointer";
      canvas.style.cursor = thingAt(event, app, picture) ? hand : "";
    }
  };
  canvas.onclick = (event) => {
    if (Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) <= CLICK_SLOP_PIXELS) {
      const { thing } = thingAt(event, app, picture) ?? {};
      app.room.choose(thing);
      if (!picture.isArranging) {
        picture.menu.open(event, thing ?? spotAt(event, picture));
      }
    }
  };
  canvas.ondblclick = (event) => onDoubleClick(event, app, picture);
}
