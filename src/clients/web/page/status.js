/**
 * The parts of the daemon's `/status` that the page shows.
 *
 * @typedef {{name: string, source?: string | null, blend: string, motion?: string | null,
 *   weight: number, speed?: number, parts: Record<string, number>}} LayerStatus
 * @typedef {{name: string, value: number, min: number, max: number}} ParameterStatus
 * @typedef {{name: string, kind: string, duration?: number}} MotionStatus
 * @typedef {{connected?: boolean} & Record<string, unknown>} SourceStatus
 * @typedef {{name: string, layers: LayerStatus[], parameters: ParameterStatus[],
 *   motions: MotionStatus[], joint_owners: number[], greta?: SourceStatus | null,
 *   face?: SourceStatus | null}} CharacterStatus
 * @typedef {{character_count: number, characters: CharacterStatus[]}} Status
 */

/**
 * Sends a command to the selected character; `path` is what follows its name in the address.
 * @typedef {(path: string[], ...values: (string | number)[]) => void} Send
 */

const INTERVAL_MS = 300;
/** A crowd's status takes the daemon longer to make, so it is asked for less often. */
const EXTRA_MS_PER_CHARACTER = 5;
const MAX_INTERVAL_MS = 5000;

/**
 * Reports the status again and again, while the page can be seen and the daemon answers.
 * @param {(status: Status) => void} onStatus
 */
export async function followStatus(onStatus) {
  const status = document.hidden ? null : await fetchStatus();
  const intervalMs = INTERVAL_MS + EXTRA_MS_PER_CHARACTER * (status?.characters.length ?? 0);
  setTimeout(followStatus, Math.min(intervalMs, MAX_INTERVAL_MS), onStatus);
  if (status) {
    onStatus(status);
  }
}

/** @returns {Promise<Status | null>} null on failure, which the stream's connection reports */
function fetchStatus() {
  return fetch("/status", { cache: "no-store" })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}
