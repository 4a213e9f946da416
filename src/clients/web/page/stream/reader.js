/** A stream that cannot be read any further. */
export class ProtocolError extends Error {}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * @param {boolean} condition
 * @param {string} fault
 * @returns {asserts condition}
 */
export function expect(condition, fault) {
  if (!condition) {
    throw new ProtocolError(fault);
  }
}

/** Takes the fields of one message, and throws ProtocolError rather than read past its end. */
export class Reader {
  #bytes;
  #view;
  #offset = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /**
   * Passes over `size` bytes, and returns where they began.
   * @param {number} size
   */
  skip(size) {
    expect(size <= this.#bytes.length - this.#offset, "a message is too short for its fields");
    this.#offset += size;
    return this.#offset - size;
  }

  u8() {
    return this.#view.getUint8(this.skip(1));
  }

  u16() {
    return this.#view.getUint16(this.skip(2), true);
  }

  i16() {
    return this.#view.getInt16(this.skip(2), true);
  }

  u32() {
    return this.#view.getUint32(this.skip(4), true);
  }

  i32() {
    return this.#view.getInt32(this.skip(4), true);
  }

  i64() {
    return Number(this.#view.getBigInt64(this.skip(8), true));
  }

  f32() {
    return finite(this.#view.getFloat32(this.skip(4), true));
  }

  f64() {
    return finite(this.#view.getFloat64(this.skip(8), true));
  }

  /** @param {number} count */
  floats(count) {
    return Array.from({ length: count }, () => this.f32());
  }

  /** @param {number} size */
  take(size) {
    const start = this.skip(size);
    return this.#bytes.subarray(start, start + size);
  }

  bytes() {
    return this.take(this.u32());
  }

  /** @param {number} [size] in bytes, if the message does not give it */
  string(size) {
    return utf8.decode(this.take(size ?? this.u32()));
  }

  /**
   * A count of at most `max`, and that many items.
   * @template T
   * @param {number} max
   * @param {string} what
   * @param {(index: number) => T} readItem
   */
  list(max, what, readItem) {
    const length = this.u32();
    expect(length <= max, `a message has ${length} ${what}; expected at most ${max}`);
    return Array.from({ length }, (_, index) => readItem(index));
  }
}

/** @param {number} value */
function finite(value) {
  expect(Number.isFinite(value), "a message has a number that is not finite");
  return value;
}
