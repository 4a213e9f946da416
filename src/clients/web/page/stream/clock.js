const DELAY_TICKS = 3;
const MIN_DELAY_US = 50_000;
const MAX_DRIFT = 0.01;
/** A tick this much later than expected means that a clock has jumped, as after a sleep. */
const JUMP_US = 2_000_000;

/** The stream time to show now: a little behind the ticks that arrived least late. */
export class Clock {
  #offsetUs = -Infinity;
  #delayUs = MIN_DELAY_US;
  #lastTickUs = 0;

  /** @param {number} rate the daemon's ticks per second */
  restart(rate) {
    this.#offsetUs = -Infinity;
    this.#delayUs = Math.max(MIN_DELAY_US, (DELAY_TICKS * 1e6) / rate);
  }

  /** @param {number} timeUs of a tick that has just arrived */
  observe(timeUs) {
    const offsetUs = timeUs - performance.now() * 1000;
    const relaxedUs = this.#offsetUs - (timeUs - this.#lastTickUs) * MAX_DRIFT;
    this.#offsetUs = offsetUs < relaxedUs - JUMP_US ? offsetUs : Math.max(offsetUs, relaxedUs);
    this.#lastTickUs = timeUs;
  }

  /** -Infinity until a tick has come. */
  nowUs() {
    return performance.now() * 1000 + this.#offsetUs - this.#delayUs;
  }
}
