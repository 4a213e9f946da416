import { find, onSubmit, setText } from "./dom.js";

/** @import { Session } from "../daemon/session.js" */

/** @param {string} name @returns {string} with its last number one higher: "p07" gives "p08" */
function following(name) {
  const next = name.replace(/\d+(?=\D*$)/, (digits) =>
    `${BigInt(digits) + 1n}`.padStart(digits.length, "0"),
  );
  return next === name ? `${name}-2` : next;
}

/**
 * Starts and stops recordings, and shows the one that is being made, whoever began it.
 * @param {Session} session
 */
export function startRecording(session) {
  const name = find("record-name", HTMLInputElement);
  const state = find("record-state", HTMLElement);
  /** The name that has been used, and so is to count up once its recording is over. */
  let used = "";
  let wasRecording = false;
  let last = { text: "", isBad: false };

  const show = () => {
    const recording = session.status?.recording;
    const { file, bytes = 0, stopped } = recording ?? {};
    const progress = stopped ? `stopped: ${stopped}` : `${(bytes / 1e6).toFixed(1)} MB`;
    setText(state, recording ? `${file}, ${progress}` : last.text);
    state.classList.toggle("bad", recording ? Boolean(stopped) : last.isBad);
    find("recording", HTMLElement).hidden = !recording || Boolean(stopped);
    if (wasRecording && !recording && name.value === used) {
      name.value = following(used.trim());
    }
    wasRecording = Boolean(recording);
    name.disabled = find("record-start", HTMLButtonElement).disabled = Boolean(recording);
    find("record-stop", HTMLButtonElement).disabled = !recording;
  };
  session.onStatus.listen(show);

  onSubmit("record", async () => {
    try {
      await session.command(["record"], name.value.trim());
      last = { text: "", isBad: false };
      used = name.value;
      name.blur(); /* the cues' keys work again */
    } catch (error) {
      last = { text: `Not recording: ${/** @type {Error} */ (error).message}`, isBad: true };
    }
    show();
  });
  find("record-stop", HTMLElement).onclick = async () => {
    last = await session.command(["record"]).then(
      ([path]) => ({ text: `Saved as ${path}`, isBad: false }),
      (error) => ({ text: error.message, isBad: true }),
    );
    show();
  };
}
