/** Starts the viewer. Only the picture needs WebGL and three.js, and it is loaded when first shown. */
import { Selection } from "./daemon/selection.js";
import { Session } from "./daemon/session.js";
import { startDirecting } from "./panel/direct.js";
import { find, setText } from "./panel/dom.js";
import { acceptFiles } from "./panel/files.js";
import { Log } from "./panel/log.js";
import { startPanel } from "./panel/panel.js";
import { SayBox } from "./panel/say.js";
import { Switches } from "./panel/switches.js";
import { startWizard } from "./panel/wizard.js";
import { startEditor } from "./room/editor.js";
import { Room } from "./room/room.js";

/** @import { Picture } from "./picture/picture.js" */

/**
 * What the parts of the page share.
 * @typedef {{session: Session, selection: Selection, room: Room, switches: Switches, log: Log,
 *   picture?: Picture}} App
 */

/** @param {Session} session */
function showLink(session) {
  const link = find("link", HTMLElement);
  session.onLost.listen((reason) => setText(link, `${reason}; reconnecting`));
  session.onStatus.listen(() => {
    if (session.isLive) {
      setText(link, session.status ? "live" : "the daemon gives no status");
    }
    link.classList.toggle("good", Boolean(session.status));
    find("of-daemon", HTMLFieldSetElement).disabled = !session.status;
  });
}

/** @param {App} app */
function connectStream(app) {
  const { session, selection, switches } = app;
  const subscribe = () =>
    session.subscribe({
      names: (switches.picture.isOn && app.picture?.narrowed) || [],
      frames: switches.picture.isOn,
      audio: switches.picture.isOn || switches.sound.isOn,
    });
  [selection, switches.picture, switches.sound].forEach(({ onChange }) =>
    onChange.listen(subscribe),
  );
  switches.sound.onChange.listen(() => session.speaker.enable(switches.sound.isOn));
}

/** @param {App} app */
function loadPictureWhenShown(app) {
  const { picture } = app.switches;
  let isLoading = false;
  const load = async () => {
    if (!picture.isOn || isLoading) {
      return;
    }
    isLoading = true;
    try {
      app.picture = new (await import("./picture/picture.js")).Picture(app);
    } catch (error) {
      picture.set(false);
      find("picture", HTMLButtonElement).disabled = true;
      find("controls", HTMLButtonElement).disabled = true;
      const { message } = /** @type {Error} */ (error);
      app.session.onProblem.emit(`There is no picture, but the controls work. ${message}`);
    }
  };
  picture.onChange.listen(load);
  load();
}

function start() {
  const session = new Session();
  /** @type {App} */
  const app = {
    session,
    selection: new Selection(session),
    room: new Room(session),
    switches: new Switches(),
    log: new Log(session),
  };
  showLink(session);
  connectStream(app);
  startPanel(app);
  startDirecting(app);
  acceptFiles(app, new SayBox(app));
  startEditor(app);
  startWizard(app);
  loadPictureWhenShown(app);
}

start();
