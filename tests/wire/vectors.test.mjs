// The protocol vectors against the viewer's decoder: node --test tests/wire/vectors.test.mjs
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Decoder } from "../../src/clients/web/page/stream/decoder.js";
import { ProtocolError } from "../../src/clients/web/page/stream/reader.js";
import { encodeCommand, encodeSubscribe } from "../../src/clients/web/page/stream/requests.js";

const { tolerance, vectors, requests } = JSON.parse(
  readFileSync(new URL("vectors.json", import.meta.url)),
);

/** A decoded message in the vectors' terms. */
function restate(message) {
  const { character, pose, timeUs, webPort } = message;
  const plain = {
    ...message,
    ...pose,
    character: character?.id,
    time_us: timeUs,
    web_port: webPort,
  };
  return message.type === "character" ? { ...plain, ...character, ...character.rig } : plain;
}

function assertMatches(actual, expected, path) {
  if (typeof expected === "number") {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${path}: ${actual} is not ${expected}`);
  } else if (expected instanceof Object) {
    const wanted = Array.isArray(expected) ? expected.flat() : expected;
    assert.equal(actual.length, wanted.length, path);
    Object.keys(wanted).forEach((key) => assertMatches(actual[key], wanted[key], `${path}.${key}`));
  } else {
    assert.equal(actual, expected, path);
  }
}

function decode(bytes, pieceSize) {
  const decoder = new Decoder();
  const result = { messages: [], failed: null };
  let stage = "at once";
  try {
    for (let start = 0; start < bytes.length; start += pieceSize) {
      for (const message of decoder.feed(bytes.subarray(start, start + pieceSize))) {
        result.messages.push(restate(message));
      }
    }
    stage = "at the end";
    decoder.finish();
  } catch (error) {
    assert.ok(error instanceof ProtocolError, error);
    result.failed = stage;
  }
  return result;
}

for (const { name, hex, messages, error } of vectors) {
  test(name, () => {
    const failed = error ? (error === "cut" ? "at the end" : "at once") : null;
    for (const pieceSize of [1, 7, Infinity]) {
      assertMatches(
        decode(Uint8Array.from(Buffer.from(hex, "hex")), pieceSize),
        { messages, failed },
        name,
      );
    }
  });
}

for (const request of requests) {
  test(`request: ${request.name}`, () => {
    const bytes =
      request.type === "subscribe"
        ? encodeSubscribe(request.flags, request.rate, request.names)
        : encodeCommand(request.token, request.address, request.arguments);
    assert.equal(Buffer.from(bytes).toString("hex"), request.hex);
  });
}
