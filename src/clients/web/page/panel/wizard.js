/** The Wizard tab: what an experimenter needs while a participant is in the room. */
import { find, isTyping, make, makeButton, onSubmit, Rows } from "./dom.js";
import { startRecording } from "./recording.js";

/** @import { Session } from "../daemon/session.js" */
/** @import { CueStatus } from "../daemon/status.js" */
/** @import { App } from "../main.js" */

const MAX_RECENT_MARKS = 6;

/** @param {Session} session */
function startCues(session) {
  const rows = new Rows(
    find("cues", HTMLElement),
    (/** @type {CueStatus} */ { name, key }) => [name, key],
    ({ name, key }) => {
      const element = makeButton(name, () => session.send(["cue", name]));
      element.append(key ? make("kbd", {}, key) : "");
      return { element, update: (cue) => element.classList.toggle("running", cue.running) };
    },
  );
  /** @type {CueStatus[]} */
  let cues = [];
  session.onStatus.listen(() => {
    /* The buttons stay, disabled, so that they are where they were when the daemon is back. */
    cues = session.status?.cues ?? cues.map((cue) => ({ ...cue, running: false }));
    rows.show(cues);
  });
}

/**
 * Every cue is stopped, since the status may not yet show one that has just begun.
 * @param {Session} session
 */
function stopAll(session) {
  session.status?.cues.forEach(({ name }) => session.send(["cue", name, "stop"]));
  const characters = [...session.characters.values(), ...(session.status?.characters ?? [])];
  for (const name of new Set(characters.map((character) => character.name))) {
    session.send(["character", name, "stop"]);
    session.send(["character", name, "halt"]);
  }
}

/**
 * A key in the very case wins, so `a` and `A` may be two cues.
 * @param {CueStatus[]} cues
 * @param {KeyboardEvent} event
 */
function cueFor(cues, { key, code }) {
  const pressed = key === " " ? "Space" : key;
  /* On some keyboards, such as French ones, digits need Shift. */
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  return (
    cues.find((cue) => cue.key === pressed) ??
    cues.find((cue) => cue.key?.toLowerCase() === pressed.toLowerCase()) ??
    cues.find((cue) => cue.key === digit)
  );
}

/** @param {App} app */
function startKeys({ session, switches }) {
  addEventListener("keydown", (event) => {
    if (switches.tab.value !== "wizard" || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const cue = isTyping(event) ? undefined : cueFor(session.status?.cues ?? [], event);
    if (cue) {
      event.preventDefault();
    }
    if (cue && !event.repeat) {
      session.send(["cue", cue.name]);
    } else if (event.key === "Escape" && !event.repeat) {
      stopAll(session);
    }
  });
}

/**
 * A mark that has been typed becomes a button, to be set again at a touch.
 * @param {Session} session
 */
function startMarks(session) {
  const field = find("mark-text", HTMLInputElement);
  const buttons = new Rows(
    find("marks", HTMLElement),
    (/** @type {string} */ text) => text,
    (text) => ({ element: makeButton(text, () => session.send(["mark"], text)) }),
  );
  /** @type {string[]} */
  let recent = [];
  onSubmit("mark", async () => {
    const text = field.value.trim() || "mark";
    if (await session.send(["mark"], text)) {
      recent = [...new Set([...recent, text])].slice(-MAX_RECENT_MARKS);
      buttons.show(recent);
      field.value = "";
      field.blur(); /* the cues' keys work again, and a tablet's keyboard goes */
    }
  });
}

/** @param {App} app */
export function startWizard(app) {
  const { session } = app;
  const stop = find("stop-all", HTMLButtonElement);
  stop.onclick = () => stopAll(session);
  session.onStatus.listen(() => (stop.disabled = !session.isLive));
  startCues(session);
  startKeys(app);
  startMarks(session);
  startRecording(session);
}
