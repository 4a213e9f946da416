/** What a client sends. */
import { concatenate, encodeOsc } from "./osc.js";

/** @import { Argument } from "./osc.js" */

const SUBSCRIBE = 256;
const COMMAND = 257;
const HEADER_BYTES = 8;

/** @param {number} value */
const u32 = (value) => new Uint8Array(Uint32Array.of(value).buffer);

/** @param {Uint8Array} bytes */
const counted = (bytes) => concatenate([u32(bytes.length), bytes]);

/**
 * @param {number} type
 * @param {Uint8Array[]} fields
 */
function message(type, fields) {
  const body = concatenate(fields);
  return concatenate([u32(HEADER_BYTES + body.length), u32(type), body]);
}

/**
 * @param {number} flags
 * @param {number} rate 0 for every tick
 * @param {string[]} names none for every character
 */
export function encodeSubscribe(flags, rate, names) {
  const texts = names.map((name) => counted(new TextEncoder().encode(name)));
  const rateBytes = new Uint8Array(Float32Array.of(rate).buffer);
  return message(SUBSCRIBE, [u32(flags), rateBytes, u32(names.length), ...texts]);
}

/**
 * @param {number} token
 * @param {string} address
 * @param {Argument[]} values
 */
export function encodeCommand(token, address, values) {
  return message(COMMAND, [u32(token), counted(encodeOsc(address, values))]);
}
