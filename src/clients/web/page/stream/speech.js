import { expect } from "./reader.js";

/** @import { Reader } from "./reader.js" */

/**
 * A whole speech, interleaved. What had sounded before the client joined is silence.
 * @typedef {{id: string, timeUs: number, rate: number, channels: number, samples: Int16Array}} Speech
 */

const FORMAT_I16 = 1;
const MAX_SPEECH_BYTES = 64 * 2 ** 20;

/** Joins the pieces of one character's audio. */
export class SpeechJoiner {
  #key = "";
  /** @type {{offset: number, bytes: Uint8Array}[]} */
  #pieces = [];

  /**
   * Reads the fields of AUDIO that follow the character.
   * @param {Reader} reader
   * @returns {Speech | null} the speech, if that was its last piece
   */
  read(reader) {
    const head = {
      id: reader.string(),
      timeUs: reader.i64(),
      rate: reader.u32(),
      channels: reader.u16(),
    };
    const [format, total, first, bytes] = [
      reader.u16(),
      reader.u32(),
      reader.u32(),
      reader.bytes(),
    ];
    if (format !== FORMAT_I16) {
      return null;
    }
    const each = 2 * head.channels;
    const end = first * each + bytes.length;
    expect(head.rate > 0 && each > 0, "audio has an impossible rate or channel count");
    expect(total * each <= MAX_SPEECH_BYTES, "audio claims more than 64 MiB of speech");
    expect(bytes.length % each === 0 && end <= total * each, "audio does not fit its speech");

    const key = JSON.stringify([head, total]);
    if (key !== this.#key) {
      this.#key = key;
      this.#pieces = [];
    }
    this.#pieces.push({ offset: first * each, bytes: bytes.slice() });
    if (end < total * each) {
      return null;
    }
    const whole = new Uint8Array(end);
    this.#pieces.splice(0).forEach((piece) => whole.set(piece.bytes, piece.offset));
    return { ...head, samples: new Int16Array(whole.buffer) };
  }
}
