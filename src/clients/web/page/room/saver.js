import { fetchFromDaemon } from "../daemon/status.js";
import { find, make, setText } from "../panel/dom.js";

/** @import { Session } from "../daemon/session.js" */
/** @import { Room } from "./room.js" */

/**
 * The room after its latest edit. The daemon was `uptime` seconds old at `dateMs`, or older.
 * @typedef {{xml: string, uptime: number, dateMs: number}} Draft
 */

const FILE_NAME = "scene.xml";
const STORAGE_KEY = "unsaved room";
const DRAFT_DELAY_MS = 200;
const CLOCK_SLACK_SECONDS = 0.5;

const fetchScene = async () => (await fetchFromDaemon("/scene.xml")).text();

/** @param {string} xml */
function download(xml) {
  const href = URL.createObjectURL(new Blob([xml], { type: "application/xml" }));
  make("a", { href, download: FILE_NAME }).click();
}

/**
 * Saves the room. Edits live only in the daemon, so until they are saved the page keeps a copy, to
 * offer if the daemon stops.
 */
export class Saver {
  /** @type {Draft | null} */
  #draft = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  /** The draft of a daemon that another has replaced. */
  #orphan = "";
  #edits = this.#draft ? 1 : 0;
  #savedEdits = 0;
  #timer = 0;
  #session;
  #room;

  /**
   * @param {Session} session
   * @param {Room} room
   */
  constructor(session, room) {
    this.#session = session;
    this.#room = room;
    room.onEdit.listen(() => {
      this.#edits++;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#keepDraft(), DRAFT_DELAY_MS);
      this.#show();
    });
    session.onStatus.listen(() => this.#watchDaemon());
    find("save", HTMLElement).onclick = () => this.save();
    find("rescue-save", HTMLElement).onclick = () => this.#endRescue(true);
    find("rescue-discard", HTMLElement).onclick = () => this.#endRescue(false);
    addEventListener("beforeunload", (event) => {
      if (this.#isUnsaved || this.#orphan) {
        event.preventDefault();
      }
    });
  }

  async save() {
    find("save", HTMLElement).focus(); /* which enters what is being typed in a field */
    await this.#room.whenAnswered();
    const edits = this.#edits;
    try {
      download(await fetchScene());
      this.#markSaved(edits);
      setText(find("saved", HTMLElement), `To start it: animblend serve --config ${FILE_NAME}`);
    } catch (error) {
      this.#session.onProblem.emit(`not saved: ${/** @type {Error} */ (error).message}`);
    }
  }

  get #isUnsaved() {
    return this.#edits > this.#savedEdits;
  }

  /** @param {number} edits */
  #markSaved(edits) {
    this.#savedEdits = edits;
    if (!this.#isUnsaved) {
      this.#draft = null;
      sessionStorage.removeItem(STORAGE_KEY);
    }
    this.#show();
  }

  /** If the daemon does not answer, the draft before stays. */
  async #keepDraft() {
    const { status } = this.#session;
    const dateMs = Date.now();
    const xml = await fetchScene().catch(() => null);
    if (xml && status && this.#isUnsaved) {
      this.#draft = { xml, uptime: status.time, dateMs };
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(this.#draft));
    }
  }

  /** A daemon that has not aged as much as the page has is another one. */
  #watchDaemon() {
    const { status } = this.#session;
    if (status && this.#draft) {
      const askedDateMs = Date.now() - (performance.now() - status.askedMs);
      const leastUptime = this.#draft.uptime + (askedDateMs - this.#draft.dateMs) / 1000;
      Object.assign(this.#draft, { uptime: status.time, dateMs: Date.now() });
      if (status.time < leastUptime - CLOCK_SLACK_SECONDS) {
        this.#orphan = this.#draft.xml;
        this.#markSaved(this.#edits);
      }
    }
    this.#show();
  }

  /** What would be lost unless the user takes it now. */
  get #atRisk() {
    return this.#orphan || (!this.#session.isLive && this.#draft?.xml) || "";
  }

  /** @param {boolean} keep */
  #endRescue(keep) {
    if (keep) {
      download(this.#atRisk);
    }
    const savedEdits = this.#orphan ? this.#savedEdits : this.#edits;
    this.#orphan = "";
    this.#markSaved(savedEdits);
  }

  #show() {
    find("rescue", HTMLElement).hidden = !this.#atRisk;
    find("unsaved", HTMLElement).hidden = !this.#isUnsaved;
    find("saved", HTMLElement).hidden = this.#isUnsaved;
  }
}
