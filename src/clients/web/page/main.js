/** Starts the viewer, and gives the buttons around the picture their work. */
import { find } from "./panel/dom.js";
import { Viewer } from "./viewer.js";

const options = new URLSearchParams(location.search);

/**
 * A button that stays pressed. An option in the page's address, named as it is, sets it at first.
 * @param {string} id
 * @param {(on: boolean) => void} apply
 */
function toggle(id, apply) {
  const button = find(id, HTMLElement);
  /** @param {boolean} on */
  const set = (on) => {
    button.ariaPressed = `${on}`;
    apply(on);
  };
  button.onclick = () => set(button.ariaPressed !== "true");
  set(options.has(id) ? options.get(id) !== "off" : button.ariaPressed === "true");
}

/** @param {Viewer} viewer */
function onPictureClick(viewer) {
  const { stage } = viewer;
  const figure = stage.figureNamed(viewer.selected);
  const other = stage.picker.figure(stage.figures.filter((each) => each !== figure));
  if (find("click-looks", HTMLInputElement).checked && figure) {
    viewer.send(["look"], ...(other ? [other.character.name] : stage.picker.airPoint(figure)));
  } else if (other) {
    viewer.selected = other.character.name;
  } else {
    const point = stage.picker.groundPoint();
    if (point) {
      viewer.send(["walk"], point.x, point.z);
    }
  }
}

/** @param {Viewer} viewer */
function connectButtons(viewer) {
  const { stage, send } = viewer;
  toggle("face", (on) => stage.view.show(on ? "face" : "body"));
  toggle("skeleton", (on) => (stage.showSkeletons = on));
  toggle("sound", (on) => viewer.speaker.enable(on));
  toggle("controls", (on) => (find("panel", HTMLElement).hidden = !on));

  const coordinate = (/** @type {string} */ id) => find(id, HTMLInputElement).valueAsNumber;
  find("walk", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    send(["walk"], coordinate("walk-x"), coordinate("walk-z"));
  };
  find("look-here", HTMLElement).onclick = () => send(["look"], ...stage.view.camera.position);
  find("look-away", HTMLElement).onclick = () => send(["look"]);
  find("stop", HTMLElement).onclick = () => send(["stop"]);
  find("reset", HTMLElement).onclick = () => send(["reset"]);
}

try {
  /** @type {Viewer} */
  const viewer = new Viewer(options.get("character") ?? undefined, () => onPictureClick(viewer));
  connectButtons(viewer);
} catch (error) {
  find("notice", HTMLElement).textContent = `The viewer could not start. ${error}`;
  throw error;
}
