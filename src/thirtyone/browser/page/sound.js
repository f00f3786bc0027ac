// Sounds, made from a few tones and a little noise.

import { switchedOn } from "./store.js";

const BUZZ = { turn: [60], knock: [40, 90, 40] };

/** @type {AudioContext} It is made at the first touch. */
let audio;

/** @type {Record<string, (at: number) => void>} */
const SOUNDS = {
  card: (at) => rustle(at, 2600, 0.07, 0.3),
  chips: (at) => tune(at, [3100, 3900, 3400], 0.045, 0.05, 0.05),
  turn: (at) => tune(at, [659, 880], 0.1, 0.35, 0.15),
  win: (at) => tune(at, [523, 659, 784], 0.09, 0.4, 0.13),
  "thirty-one": (at) => tune(at, [523, 659, 784, 1047, 784, 1319], 0.1, 0.7, 0.15),
  knock: (at) => {
    // A phone's speaker has no bass, so the rap of the knuckle carries the thud.
    tune(at, [190, 170], 0.17, 0.1, 0.6);
    for (const rap of [at, at + 0.17]) rustle(rap, 700, 0.05, 1.2);
  },
};

/** Browsers allow sound only once the page has been touched, and take it away while it sleeps. */
export function allowSound() {
  for (const touch of ["click", "keydown"]) {
    addEventListener(touch, () => {
      if (switchedOn("mute") || !window.AudioContext) return;
      audio ??= new AudioContext();
      audio.resume().catch(() => {});
    });
  }
}

/**
 * @param {string} name
 * @param {number} delay in milliseconds
 */
export function sound(name, delay = 0) {
  if (switchedOn("mute") || !audio) return;
  if (audio.state === "running") SOUNDS[name](audio.currentTime + delay / 1000);
  if (name === "turn" || name === "knock") navigator.vibrate?.(BUZZ[name]);
}

/** @type {(at: number, pitches: number[], gap: number, length: number, volume: number) => void} */
function tune(at, pitches, gap, length, volume) {
  pitches.forEach((frequency, n) => {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const start = at + n * gap;
    tone.connect(fading(start, length, volume));
    tone.start(start);
    tone.stop(start + length);
  });
}

/** @type {(at: number, frequency: number, length: number, volume: number) => void} */
function rustle(at, frequency, length, volume) {
  const buffer = audio.createBuffer(1, length * audio.sampleRate, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  noise.connect(filter).connect(fading(at, length, volume));
  noise.start(at);
}

/** @type {(at: number, length: number, volume: number) => GainNode} */
function fading(at, length, volume) {
  const fader = new GainNode(audio, { gain: 0 });
  fader.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + length);
  fader.connect(audio.destination);
  return fader;
}
