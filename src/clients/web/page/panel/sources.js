import { find, make, Rows, setText } from "./dom.js";

/** @import { SourceStatus } from "../daemon/status.js" */

/** @typedef {{title: string, status?: SourceStatus | null, isRecording?: boolean}} Source */

/**
 * Every plain value that the daemon reports, so that new ones show without a change here.
 * @param {object} status
 * @param {string} prefix
 * @returns {[name: string, value: string][]}
 */
function facts(status, prefix = "") {
  return Object.entries(status).flatMap(([key, value]) => {
    const name = prefix + key.replaceAll("_", " ");
    if (value instanceof Object && !Array.isArray(value)) {
      return facts(value, `${name} `);
    }
    const isList = Array.isArray(value);
    const shown = isList
      ? value.length
      : typeof value === "number"
        ? Number(value.toFixed(3))
        : value;
    return [[name, `${shown ?? "none"}`]];
  });
}

/** @param {Source} source */
function makeSource({ title }) {
  const state = make("span", { className: "state" });
  const table = make("dl");
  const rows = new Rows(
    table,
    (/** @type {[string, string]} */ [name]) => name,
    ([name]) => {
      const value = make("dd");
      return {
        element: make("div", {}, make("dt", {}, name), value),
        update: ([, now]) => setText(value, now),
      };
    },
  );
  return {
    element: make("details", {}, make("summary", {}, make("strong", {}, title), state), table),
    /** @param {Source} now */
    update({ status, isRecording }) {
      const { connected, ...others } = status ?? {};
      setText(state, isRecording ? "a recording" : connected ? "connected" : "not connected");
      state.classList.toggle("good", Boolean(connected) && !isRecording);
      rows.show(facts(others));
    },
  };
}

export function sourceRows() {
  return new Rows(
    find("sources", HTMLElement),
    (/** @type {Source} */ source) => source.title,
    makeSource,
  );
}
