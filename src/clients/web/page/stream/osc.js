/** Just enough OSC for commands and their answers. */
import { expect, Reader } from "./reader.js";

/** @typedef {string | number | Uint8Array} Argument */

const utf8 = new TextEncoder();

/** @param {Uint8Array[]} parts */
export function concatenate(parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** @param {Argument} value */
function encodeValue(value) {
  if (typeof value === "string") {
    const text = utf8.encode(value.replaceAll("\0", "\ufffd"));
    return concatenate([text, new Uint8Array(4 - (text.length % 4))]);
  }
  const word = new Uint8Array(4);
  if (value instanceof Uint8Array) {
    new DataView(word.buffer).setInt32(0, value.length);
    return concatenate([word, value, new Uint8Array(-value.length & 3)]);
  }
  new DataView(word.buffer).setFloat32(0, value);
  return word;
}

/** @param {Argument} value */
const tagOf = (value) =>
  typeof value === "string" ? "s" : value instanceof Uint8Array ? "b" : "f";

/**
 * @param {string} address
 * @param {Argument[]} values
 */
export function encodeOsc(address, values) {
  const tags = values.map(tagOf).join("");
  return concatenate([address, `,${tags}`, ...values].map(encodeValue));
}

/**
 * Takes the leading string arguments; any others are a later version's.
 * @param {Uint8Array} packet
 */
export function decodeOsc(packet) {
  const reader = new Reader(packet);
  const readString = () => {
    const length = packet.subarray(reader.skip(0)).indexOf(0);
    expect(length >= 0, "an answer does not hold an OSC message");
    const text = reader.string(length);
    reader.skip(4 - (length % 4));
    return text;
  };
  const address = readString();
  const tags = /^,(s*)/.exec(readString());
  expect(tags !== null, "an answer does not hold an OSC message");
  return { address, arguments: Array.from(tags[1], readString) };
}
