// node tests/bench/three.mjs [BUILD]: H67 on three.js's AnimationMixer, beside `animblend bench`.
// It uses the three.js that the build installed for the viewer.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const build = resolve(process.argv[2] ?? "build");
const THREE = await import(pathToFileURL(`${build}/generated/web/three/build/three.core.js`));

const CHARACTERS = 1000;
const JOINTS = [...Array(67).keys()];
const CURVES = 52;
const TIPS = [...Array(5).keys()].flatMap((finger) => [26 + 4 * finger, 50 + 4 * finger]);
const STILL = new Set([5, 10, 16, ...TIPS]);
const maskOf = (joint) => Math.min(Math.max(joint - 10, 0), 3) / 3;

let seed = 1;
function draw() {
  seed = (Math.imul(1664525, seed) + 1013904223) >>> 0;
  return (seed >>> 8) / 2 ** 24;
}

function wave(amplitude, duration, lift = 0) {
  const middle = amplitude * (2 * draw() - 1) + lift;
  const reach = amplitude * draw();
  const cycles = 1 + Math.floor(2 * duration * draw());
  const phase = draw();
  return (time) => middle + reach * Math.sin(2 * Math.PI * ((cycles * time) / duration + phase));
}

// Each track comes with its weight in the override's mask.
function drawTracks(duration, amplitude, lift) {
  const times = Array.from({ length: 30 * duration + 1 }, (_, key) => key / 30);
  const keys = (waves, convert = (values) => values) =>
    times.flatMap((time) => convert(waves.map((each) => each(time))));
  const toQuaternion = (vector) => {
    const axis = new THREE.Vector3(...vector);
    const angle = axis.length();
    return new THREE.Quaternion().setFromAxisAngle(axis.normalize(), angle).toArray();
  };
  const tracks = JOINTS.filter((joint) => !STILL.has(joint)).map((joint) => {
    const waves = [0, 1, 2].map(() => wave(amplitude, duration));
    const name = `j${joint}.quaternion`;
    const track = new THREE.QuaternionKeyframeTrack(name, times, keys(waves, toQuaternion));
    return { track, mask: maskOf(joint) };
  });
  const hips = [0, lift, 0].map((up) => wave(amplitude / 5, duration, up));
  const curves = Array.from({ length: CURVES }, () => wave(amplitude / 2, duration, lift / 2));
  const morphs = new THREE.NumberKeyframeTrack(".morphTargetInfluences", times, keys(curves));
  return [
    ...tracks,
    { track: new THREE.VectorKeyframeTrack("j0.position", times, keys(hips)), mask: 0 },
    { track: morphs, mask: 1 },
  ];
}

function clipOf(tracks, blendMode) {
  const all = tracks.map(({ track }) => track);
  return new THREE.AnimationClip("", -1, all, blendMode);
}

const base = clipOf(drawTracks(4, 0.5, 1));
const overrideTracks = drawTracks(2, 0.5, 1);
const additive = clipOf(drawTracks(10, 0.15, 0), THREE.AdditiveAnimationBlendMode);
// three.js has no masks, so the override is one clip for each value of the mask.
const overrides = [1 / 3, 2 / 3, 1].map((mask) => ({
  mask,
  clip: clipOf(overrideTracks.filter((each) => each.mask === mask)),
}));

function character() {
  const root = Object.assign(new THREE.Object3D(), {
    morphTargetInfluences: Array(CURVES).fill(0),
  });
  root.add(...JOINTS.map((joint) => Object.assign(new THREE.Bone(), { name: `j${joint}` })));
  const mixer = new THREE.AnimationMixer(root);
  const play = (clip, time, weight) =>
    Object.assign(mixer.clipAction(clip).play(), { time, weight });
  const phases = [4, 2, 10].map((duration) => draw() * duration);
  const [over, added] = [0, 1].map(() => 0.25 + 0.5 * draw());
  play(base, phases[0], 1);
  for (const { clip, mask } of overrides) {
    play(clip, phases[1], (over * mask) / (1 - over * mask));
  }
  play(additive, phases[2], added);
  return mixer;
}

seed = 2;
const mixers = Array.from({ length: CHARACTERS }, character);
let best = Infinity;
for (let tick = 1; tick <= 60; tick++) {
  const start = process.hrtime.bigint();
  mixers.forEach((mixer) => mixer.update(1 / 60));
  best = Math.min(best, Number(process.hrtime.bigint() - start) / CHARACTERS);
}
const expected = new THREE.Quaternion(0.13548, -0.08146, 0.05879, 0.98567).normalize();
assert(mixers[0].getRoot().getObjectByName("j21").quaternion.angleTo(expected) < 1e-3);

const output = execFileSync(`${build}/animblend`, ["bench", "--json", "--only", "h67/1000"]);
const [{ ns }] = JSON.parse(output).workloads;
console.log(`three.js r${THREE.REVISION}: ${best.toFixed(0)} ns per character and tick`);
console.log(`animblend: ${ns.toFixed(0)} ns, ${(best / ns).toFixed(0)} times as fast`);
