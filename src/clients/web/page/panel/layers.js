import { layerColour } from "../palette.js";
import { find, make, Rows, setText } from "./dom.js";
import { makeSlider } from "./slider.js";

/** @import { LayerStatus, ParameterStatus, Send } from "../daemon/status.js" */

/** Short, so that the character keeps up with the hand. */
const SLIDER_FADE_SECONDS = 0.15;
const SOURCE_NAMES = new Map([
  ["greta", "GRETA"],
  ["face", "face tracking"],
]);

/** @param {LayerStatus} layer */
export function playsMotions(layer) {
  return !SOURCE_NAMES.has(layer.source ?? "");
}

/** @param {LayerStatus} layer */
function describe(layer) {
  const motion = (layer.state ? `${layer.state}: ` : "") + (layer.motion || "empty");
  const content = SOURCE_NAMES.get(layer.source ?? "") ?? motion;
  return layer.blend === "additive" ? `${content}, additive` : content;
}

/**
 * @param {LayerStatus} layer
 * @param {Send} send
 */
function makeDetails(layer, send) {
  const { name: owner } = layer;
  const speed = makeSlider({ label: "speed", owner, min: -2, max: 2 }, (value) =>
    send(["layer", owner, "speed"], value),
  );
  const parts = Object.keys(layer.parts).map((label) => ({
    label,
    ...makeSlider({ label, owner }, (value) =>
      send(["layer", owner, "part", label], value, SLIDER_FADE_SECONDS),
    ),
  }));
  const sliders = playsMotions(layer) ? [speed, ...parts] : parts;
  return {
    elements: sliders.map((slider) => slider.element),
    /** @param {LayerStatus} now */
    update(now) {
      speed.report(now.speed ?? 1);
      parts.forEach((part) => part.report(now.parts[part.label]));
    },
  };
}

/**
 * @param {LayerStatus} layer
 * @param {number} index
 * @param {Send} send
 */
function makeLayer(layer, index, send) {
  const { name } = layer;
  const content = make("span", { className: "note" });
  const stop = make(
    "button",
    { ariaLabel: `Stop ${name}`, onclick: () => send(["layer", name, "stop"]) },
    "Stop",
  );
  const weight = makeSlider({ label: "weight", owner: name }, (value) =>
    send(["layer", name, "weight"], value, SLIDER_FADE_SECONDS),
  );
  const details = makeDetails(layer, send);
  const summary = make("summary", {}, make("strong", {}, name), content);
  const element = make(
    "li",
    {},
    make("details", {}, summary, ...details.elements),
    weight.element,
    stop,
  );
  element.style.setProperty("--accent", layerColour(index));
  return {
    element,
    /** @param {LayerStatus} now */
    update(now) {
      setText(content, describe(now));
      stop.hidden = !playsMotions(now) || !now.motion;
      weight.report(now.weight);
      details.update(now);
    },
  };
}

/** @param {Send} send */
export function layerRows(send) {
  return new Rows(
    find("layers", HTMLElement),
    (/** @type {LayerStatus} */ layer, index) => [index, layer.name, playsMotions(layer)],
    (layer, index) => makeLayer(layer, index, send),
  );
}

/** @param {Send} send */
export function parameterRows(send) {
  return new Rows(
    find("parameters", HTMLElement),
    (/** @type {ParameterStatus} */ { name, min, max }) => [name, min, max],
    ({ name, min, max }) => {
      const { element, report } = makeSlider({ label: name, min, max }, (value) =>
        send(["param", name], value),
      );
      return { element, update: (now) => report(now.value) };
    },
  );
}
