import { find } from "../panel/dom.js";
import { listThings } from "../panel/things.js";
import { Inspector } from "./inspector.js";
import { onRoomKey } from "./keys.js";
import { Saver } from "./saver.js";
import { startStore } from "./store.js";

/** @import { App } from "../main.js" */

/**
 * The Room tab.
 * @param {App} app
 */
export function startEditor(app) {
  const { session, room, selection, switches } = app;
  const saver = new Saver(session, room);
  new Inspector(room, (text) => session.onProblem.emit(text));
  startStore(app);

  const showThings = listThings("room-things", room);
  const undo = find("undo", HTMLButtonElement);
  undo.onclick = () => room.undo();
  room.onChange.listen(() => {
    showThings(room.things);
    undo.disabled = !room.canUndo;
  });

  room.onEdit.listen(({ before, after }) => {
    const isRenamed = before && after && before.name !== after.name;
    if (isRenamed && before.kind === "character" && before.name === selection.name) {
      selection.select(after.name);
    }
  });

  /** @param {KeyboardEvent} event */
  const onKey = (event) =>
    switches.tab.value === "room" &&
    onRoomKey(event, { room, save: () => saver.save(), bearing: app.picture?.bearing ?? 0 });
  addEventListener("keydown", onKey, { capture: true });
}
