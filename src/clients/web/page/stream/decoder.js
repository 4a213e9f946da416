/** Reads what the daemon sends on one connection (docs/stream.md). */
import { concatenate, decodeOsc } from "./osc.js";
import { expect, Reader } from "./reader.js";
import { PART_COUNT, readPose, readRig, UNIT_SCALE } from "./rig.js";
import { SpeechJoiner } from "./speech.js";

/** @import { Pose, Rig } from "./rig.js" */
/** @import { Speech } from "./speech.js" */

/**
 * @typedef {{id: number, name: string, avatar: string, rig: Rig}} Character
 * @typedef {{tick: number, timeUs: number, position: number[], rotation: number[], greta: number[],
 *   pose: Pose}} Frame
 * @typedef {{timeUs: number, name: string, id: string, state: string, detail: string}} StreamEvent
 * @typedef {{type: "hello", rate: number, webPort: number, software: string}
 *   | {type: "tick", tick: number, timeUs: number}
 *   | {type: "answer", token: number, address: string, arguments: string[]}
 *   | {type: "character" | "removed", character: Character}
 *   | {type: "frame", character: Character} & Frame
 *   | {type: "audio", character: Character} & Speech
 *   | {type: "cancel", character: Character, id: string, timeUs: number}
 *   | {type: "event", character: Character} & StreamEvent
 *   | {type: "scene-event"} & StreamEvent} Message
 */

const VERSION = 1;
const HEADER_BYTES = 8;
const MAX_MESSAGE_BYTES = 64 * 2 ** 20;
const PART_SLOTS = 16;
const Type = {
  HELLO: 1,
  CHARACTER: 2,
  REMOVED: 3,
  FRAME: 4,
  QUANTISED_FRAME: 5,
  TICK: 6,
  AUDIO: 7,
  AUDIO_CANCEL: 8,
  EVENT: 9,
  ANSWER: 10,
};

/**
 * @param {number} type
 * @param {Reader} reader
 * @returns {Message}
 */
function readHello(type, reader) {
  expect(type === Type.HELLO && reader.string(4) === "ABLD", "this is not an animblend stream");
  const version = reader.u16();
  expect(
    version === VERSION,
    `the daemon speaks protocol version ${version}, and this page ${VERSION}`,
  );
  return { type: "hello", webPort: reader.u16(), rate: reader.f64(), software: reader.string() };
}

/**
 * @param {Reader} reader
 * @param {Rig} rig
 * @param {boolean} quantised
 * @returns {Frame}
 */
function readFrame(reader, rig, quantised) {
  return {
    position: reader.floats(3),
    rotation: reader.floats(4),
    tick: reader.i64(),
    timeUs: reader.i64(),
    greta: Array.from({ length: PART_SLOTS }, () => reader.u16() / UNIT_SCALE).slice(0, PART_COUNT),
    pose: readPose(reader, rig, quantised),
  };
}

/**
 * @param {Reader} reader
 * @returns {StreamEvent}
 */
function readEvent(reader) {
  return {
    timeUs: reader.i64(),
    name: reader.string(),
    id: reader.string(),
    state: reader.string(),
    detail: reader.string(),
  };
}

export class Decoder {
  /** @type {Uint8Array} */
  #pending = new Uint8Array();
  #greeted = false;
  /** @type {Map<number, {character: Character, speech: SpeechJoiner}>} */
  #known = new Map();

  /**
   * Yields the messages that these bytes complete. Throws ProtocolError for a broken stream.
   * @param {Uint8Array} bytes
   * @returns {Generator<Message>}
   */
  *feed(bytes) {
    this.#pending = this.#pending.length > 0 ? concatenate([this.#pending, bytes]) : bytes;
    while (this.#pending.length >= HEADER_BYTES) {
      const header = new Reader(this.#pending);
      const [size, type] = [header.u32(), header.u16()];
      const fits = size >= HEADER_BYTES && size <= MAX_MESSAGE_BYTES;
      expect(
        fits,
        this.#greeted ? `a message claims ${size} bytes` : "this is not an animblend stream",
      );
      if (size > this.#pending.length) {
        return;
      }
      const reader = new Reader(this.#pending.subarray(HEADER_BYTES, size));
      this.#pending = this.#pending.subarray(size);
      const message = this.#greeted ? this.#read(type, reader) : readHello(type, reader);
      this.#greeted = true;
      if (message) {
        yield message;
      }
    }
  }

  /** Call it when the connection has ended. Throws ProtocolError if a message was cut off. */
  finish() {
    expect(this.#pending.length === 0, "the connection ended in the middle of a message");
  }

  /**
   * @param {number} type
   * @param {Reader} reader
   * @returns {Message | null}
   */
  #read(type, reader) {
    switch (type) {
      case Type.CHARACTER:
        return { type: "character", character: this.#readCharacter(reader) };
      case Type.TICK:
        return { type: "tick", tick: reader.i64(), timeUs: reader.i64() };
      case Type.ANSWER:
        return { type: "answer", token: reader.u32(), ...decodeOsc(reader.bytes()) };
      default:
        return type >= Type.REMOVED && type <= Type.EVENT
          ? this.#readAddressed(type, reader)
          : null;
    }
  }

  /** @param {Reader} reader */
  #readCharacter(reader) {
    const [id, name, avatar, like] = [reader.u32(), reader.string(), reader.string(), reader.u32()];
    expect(id !== 0, "a character has the id 0");
    const rig = like ? this.#known.get(like)?.character.rig : readRig(reader);
    expect(rig !== undefined, "a character shares the rig of an unknown one");
    const character = { id, name, avatar, rig };
    this.#known.set(id, { character, speech: this.#known.get(id)?.speech ?? new SpeechJoiner() });
    return character;
  }

  /**
   * Reads a message that begins with a character's id.
   * @param {number} type
   * @param {Reader} reader
   * @returns {Message | null}
   */
  #readAddressed(type, reader) {
    const id = reader.u32();
    if (id === 0 && type === Type.EVENT) {
      return { type: "scene-event", ...readEvent(reader) };
    }
    const known = this.#known.get(id);
    if (!known) {
      return null;
    }
    const { character } = known;
    switch (type) {
      case Type.REMOVED:
        this.#known.delete(character.id);
        return { type: "removed", character };
      case Type.AUDIO: {
        const speech = known.speech.read(reader);
        return speech && { type: "audio", character, ...speech };
      }
      case Type.AUDIO_CANCEL:
        return { type: "cancel", character, id: reader.string(), timeUs: reader.i64() };
      case Type.EVENT:
        return { type: "event", character, ...readEvent(reader) };
      default:
        return {
          type: "frame",
          character,
          ...readFrame(reader, character.rig, type !== Type.FRAME),
        };
    }
  }
}
