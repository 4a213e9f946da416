/** @import { Clock } from "../stream/clock.js" */
/** @import { Speech } from "../stream/speech.js" */

/**
 * `endsAt` is by the audio context's clock.
 * @typedef {{character: number, endUs: number, source?: AudioBufferSourceNode, endsAt?: number}} State
 * @typedef {Speech & State} Playing
 */

/** The sample rates that every browser accepts; others are reached by changing the speed. */
const MIN_RATE = 8000;
const MAX_RATE = 96000;
const MAX_CHANNELS = 2;

/**
 * @param {AudioContext} context
 * @param {Speech} speech
 */
function sourceOf(context, { samples, channels, rate }) {
  const bufferRate = Math.min(Math.max(rate, MIN_RATE), MAX_RATE);
  const buffer = context.createBuffer(
    Math.min(channels, MAX_CHANNELS),
    samples.length / channels,
    bufferRate,
  );
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const values = buffer.getChannelData(channel);
    values.forEach((_, i) => (values[i] = samples[i * channels + channel] / 32768));
  }
  const source = new AudioBufferSourceNode(context, { buffer, playbackRate: rate / bufferRate });
  source.connect(context.destination);
  return { source, speed: rate / bufferRate };
}

/**
 * @param {Playing} earlier
 * @param {Playing} later
 */
function adjoins(earlier, later) {
  const samplesApart = (Math.abs(later.timeUs - earlier.endUs) / 1e6) * later.rate;
  return earlier.character === later.character && earlier.id === later.id && samplesApart < 0.5;
}

/** Plays speech in step with the picture. Turned on in mid-sentence, it joins there. */
export class Speaker {
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Playing[]} */
  #speeches = [];
  #clock;

  /** @param {Clock} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  /** @param {boolean} on browsers allow it only after a click or a key */
  enable(on) {
    this.#context?.close();
    this.#context = on ? new AudioContext() : null;
    this.#speeches.forEach((speech) => delete speech.source);
  }

  /**
   * @param {number} character
   * @param {Speech} speech
   */
  add(character, speech) {
    const endUs = speech.timeUs + (speech.samples.length / speech.channels / speech.rate) * 1e6;
    this.#speeches.push({ ...speech, character, endUs });
  }

  /**
   * Silences the speeches that `matches` at that time.
   * @param {(speech: Playing) => boolean} matches
   * @param {number} [timeUs]
   */
  cancel(matches, timeUs = -Infinity) {
    for (const speech of this.#speeches.filter(matches)) {
      speech.endUs = Math.min(speech.endUs, timeUs);
      speech.source?.stop(this.#contextTime(speech.endUs));
    }
  }

  /** Starts what is waiting, and forgets what has ended. Call it at each tick. */
  update() {
    const nowUs = this.#clock.nowUs();
    this.#speeches = this.#speeches.filter(({ timeUs, endUs }) => endUs > Math.max(nowUs, timeUs));
    if (this.#context?.state !== "running") {
      return;
    }
    for (const speech of this.#speeches.filter(({ source }) => !source)) {
      this.#start(this.#context, speech);
    }
  }

  /**
   * A part of a stream starts on the very sample at which the one before it ends.
   * @param {AudioContext} context
   * @param {Playing} speech
   */
  #start(context, speech) {
    const { source, speed } = sourceOf(context, speech);
    const before = this.#speeches.find((other) => other.source && adjoins(other, speech));
    const joinsAt = before?.endsAt ?? 0;
    const joins = joinsAt > context.currentTime;
    const lateUs = this.#clock.nowUs() + context.outputLatency * 1e6 - speech.timeUs;
    const missed = joins ? 0 : Math.max(lateUs / 1e6, 0);
    const startsAt = joins ? joinsAt : this.#contextTime(speech.timeUs) || context.currentTime;
    source.start(startsAt, missed * speed);
    speech.source = source;
    speech.endsAt = startsAt + (speech.endUs - speech.timeUs) / 1e6 - missed;
    source.stop(Math.max(speech.endsAt, 0));
  }

  /**
   * When to hand over a sample that should be heard at `timeUs`; 0 means at once.
   * @param {number} timeUs
   */
  #contextTime(timeUs) {
    const { currentTime = 0, outputLatency = 0 } = this.#context ?? {};
    const waitSeconds = (timeUs - this.#clock.nowUs()) / 1e6 - outputLatency;
    return waitSeconds > 0 && Number.isFinite(waitSeconds) ? currentTime + waitSeconds : 0;
  }
}
