/** Has a character speak a sound file from the user's machine. */

/** @import { Session } from "./session.js" */

const MAX_FILE_BYTES = 60 * 2 ** 20;
/** With the rest of its command, this is within the limit of 1 MiB. */
const MAX_BLOB_BYTES = 1_000_000;
const STREAM_RATE = 48_000;

/**
 * @param {ArrayBuffer} bytes
 * @returns {Promise<Uint8Array>} one channel of 16-bit samples
 */
async function decode(bytes) {
  const sound = await new OfflineAudioContext(1, 1, STREAM_RATE).decodeAudioData(bytes);
  const channels = Array.from({ length: sound.numberOfChannels }, (_, i) =>
    sound.getChannelData(i),
  );
  const samples = new Int16Array(sound.length).map((_, i) => {
    const mean = channels.reduce((sum, channel) => sum + channel[i], 0) / channels.length;
    return Math.max(-1, Math.min(mean, 1)) * 32767;
  });
  return new Uint8Array(samples.buffer);
}

/**
 * A file that is too large for one command is decoded here, and streamed.
 * @param {Session} session
 * @param {string} character
 * @param {string} id of the request
 * @param {File} file
 */
export async function speakFile(session, character, id, file) {
  const path = ["character", character, "speak"];
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(`${file.name} is larger than the limit of 60 MiB`);
  }
  const bytes = await file.arrayBuffer();
  if (file.size <= MAX_BLOB_BYTES) {
    await session.command(path, new Uint8Array(bytes), id);
    return;
  }
  const samples = await decode(bytes).catch(() => {
    throw new Error(`${file.name} is not a sound that this browser can read; try WAV or MP3`);
  });
  if (samples.length > MAX_FILE_BYTES) {
    throw new Error(`${file.name} is longer than 10 minutes; give it to animblend say`);
  }
  await session.command([...path, "open"], id, STREAM_RATE);
  for (let start = 0; start < samples.length; start += MAX_BLOB_BYTES) {
    await session.command([...path, "write"], id, samples.subarray(start, start + MAX_BLOB_BYTES));
  }
  await session.command([...path, "close"], id);
}
