/**
 * The parts of the daemon's `/status` that the page shows.
 *
 * @typedef {{name: string, source?: string | null, blend: string, motion?: string | null,
 *   state?: string, weight: number, speed?: number, parts: Record<string, number>}} LayerStatus
 * @typedef {{name: string, value: number, min: number, max: number,
 *   trigger: boolean}} ParameterStatus
 * @typedef {{name: string, kind: string, duration?: number}} MotionStatus
 * @typedef {{connected?: boolean, command_connected?: boolean, requests?: object[]}} SourceStatus
 * @typedef {{name: string, template: string | null, position: number[], yaw: number,
 *   walking: boolean, seat: string | null, route: number[][], gaze?: number[],
 *   alive: number, layers: LayerStatus[], parameters: ParameterStatus[], motions: MotionStatus[],
 *   joint_owners: number[], greta?: SourceStatus | null,
 *   face?: SourceStatus | null}} CharacterStatus
 * @typedef {{id: string, position: number[], rotation: number[], size: number[], solid: boolean,
 *   model?: string}} ObjectStatus
 * @typedef {{name: string, key: string | null, running: boolean}} CueStatus
 * @typedef {{time: number, character_count: number, characters: CharacterStatus[],
 *   templates: string[], objects: ObjectStatus[], cues: CueStatus[], demo?: string,
 *   voices: {character: string}[], greta: {character: string}[],
 *   recording?: {file: string, bytes: number, stopped?: string}}} DaemonStatus
 * @typedef {DaemonStatus & {askedMs: number}} Status `askedMs` is by `performance.now()`
 */

/**
 * Sends a command to the selected character, and gives whether the daemon took it. `path` is what
 * follows the character's name in the address.
 * @typedef {(path: string[], ...values: (string | number)[]) => Promise<boolean>} Send
 */

const INTERVAL_MS = 300;
/** A crowd's status takes the daemon longer to make, so it is asked for less often. */
const EXTRA_MS_PER_CHARACTER = 5;
const TIMEOUT_MS = 10_000;

/**
 * Fails if the daemon refuses, or does not answer in time.
 * @param {string} path
 */
export async function fetchFromDaemon(path) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(path, { cache: "no-store", signal });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}

/**
 * Reports the status again and again, while the page can be seen.
 * @param {() => boolean} isWanted
 * @param {(status: Status | null) => void} onStatus null if it could not be had
 */
export async function followStatus(isWanted, onStatus) {
  const isAsked = isWanted() && !document.hidden;
  const askedMs = performance.now();
  /** @type {DaemonStatus | null} */
  const status = isAsked
    ? await fetchFromDaemon("/status")
        .then((response) => response.json())
        .catch(() => null)
    : null;
  const intervalMs = INTERVAL_MS + EXTRA_MS_PER_CHARACTER * (status?.characters.length ?? 0);
  setTimeout(followStatus, isAsked ? intervalMs : INTERVAL_MS / 6, isWanted, onStatus);
  if (isAsked && isWanted()) {
    onStatus(status && { ...status, askedMs });
  }
}

/**
 * Whether its GRETA is only the demo's recording, which can be asked for nothing.
 * @param {Status} status
 * @param {CharacterStatus} character
 */
export function playsRecording(status, character) {
  return status.demo === character.name && !character.greta?.command_connected;
}
