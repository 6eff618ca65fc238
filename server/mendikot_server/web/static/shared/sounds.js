// Quiet sounds, made by the browser as they are needed, so there is nothing to download.

import { pageScope } from "./scope.js";

/** @typedef {"deal" | "card" | "sweep" | "turn" | "cut" | "ten" | "round" | "mendikot" | "win"} Sound */

const VOLUME = 0.35;
// The five notes of raga Bhupali and their octaves, in hertz. No two of them clash.
const [SA, RE, GA, PA, DHA] = [523.25, 587.33, 659.25, 783.99, 880];

let enabled = true;
/** @type {{context: AudioContext, output: GainNode, noise: AudioBuffer} | null} */
let audio = null;

/** @type {Record<Sound, () => void>} */
const SOUNDS = {
  deal() {
    for (let card = 0; card < 7; card++) rustle(card * 0.065, 0.05, 2600 + card * 150, 1800, 0.35);
  },
  card() {
    rustle(0, 0.06, 2200, 900, 0.6);
    tone(0, 0.06, 170, 0.25, 90);
  },
  sweep: () => rustle(0, 0.28, 700, 2800, 0.3, 0.12),
  turn: () => chime([PA, SA * 2], 0.11, 0.22),
  cut() {
    rustle(0, 0.1, 5200, 1500, 0.5);
    drum(0.04);
  },
  ten: () => chime([GA * 2, DHA * 2], 0.07, 0.16),
  round: () => chime([SA, GA, PA], 0.1, 0.18),
  mendikot() {
    for (const start of [0, 0.18, 0.36, 0.72]) drum(start);
    chime([SA, RE, GA, PA, DHA, SA * 2, RE * 2, GA * 2], 0.09, 0.2);
    chime([SA, PA, SA * 2], 0, 0.14, 0.8);
  },
  win() {
    chime([SA, GA, PA, DHA], 0.12, 0.2);
    chime([GA, PA, SA * 2], 0, 0.13, 0.52);
  },
};

/** Does nothing before the first tap, or while the page is hidden. @param {Sound} name */
export function play(name) {
  if (enabled && !document.hidden && audio?.context.state === "running") pageScope.afterPaint(SOUNDS[name]);
}

/** @param {boolean} on */
export function setEnabled(on) {
  enabled = on;
}

/** A browser allows sound only after a tap, and a phone stops it again at each lock. */
function resume() {
  if (!enabled || !window.AudioContext) return;
  if (!audio) {
    const context = new AudioContext();
    const output = context.createGain();
    output.gain.value = VOLUME;
    output.connect(context.destination);
    const noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    noise.getChannelData(0).forEach((_, index, samples) => {
      samples[index] = Math.random() * 2 - 1;
    });
    audio = { context, output, noise };
  }
  if (audio.context.state !== "running") audio.context.resume().catch(() => {});
}

/**
 * Plays a source from `start` seconds ahead, rising to `level` and dying away.
 * @param {AudioScheduledSourceNode} source @param {AudioNode} last the end of the source's chain
 * @param {number} start @param {number} length @param {number} level @param {number} attack
 */
function sound(source, last, start, length, level, attack) {
  if (!audio) return;
  const at = audio.context.currentTime + start;
  const envelope = audio.context.createGain();
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(level, at + attack);
  envelope.gain.exponentialRampToValueAtTime(0.001, at + length);
  last.connect(envelope).connect(audio.output);
  source.start(at);
  source.stop(at + length);
}

/** @param {AudioParam} pitch @param {number} at @param {number} length @param {number} from @param {number} to */
function glide(pitch, at, length, from, to) {
  pitch.setValueAtTime(from, at);
  pitch.exponentialRampToValueAtTime(to, at + length);
}

/** @param {number} start @param {number} length @param {number} from @param {number} level */
function tone(start, length, from, level, to = from) {
  if (!audio) return;
  const oscillator = audio.context.createOscillator();
  glide(oscillator.frequency, audio.context.currentTime + start, length, from, to);
  sound(oscillator, oscillator, start, length, level, 0.005);
}

/**
 * Makes the sound of paper: noise in a band that moves between two pitches.
 * @param {number} start @param {number} length @param {number} from @param {number} to @param {number} level
 */
function rustle(start, length, from, to, level, attack = 0.004) {
  if (!audio) return;
  const source = audio.context.createBufferSource();
  const band = audio.context.createBiquadFilter();
  source.buffer = audio.noise;
  band.type = "bandpass";
  glide(band.frequency, audio.context.currentTime + start, length, from, to);
  sound(source, source.connect(band), start, length, level, attack);
}

/** @param {number[]} notes @param {number} gap @param {number} level */
function chime(notes, gap, level, start = 0) {
  notes.forEach((note, index) => {
    tone(start + index * gap, 0.7, note, level);
    tone(start + index * gap, 0.25, note * 3, level / 6);
  });
}

/** Its pitch bends upwards, as a tabla's does. @param {number} start */
function drum(start) {
  tone(start, 0.3, 150, 0.5, 230);
}

// Safari accepts only the end of a tap, and a tap may be the one that switches sound on.
for (const type of ["click", "touchend", "keydown"]) addEventListener(type, resume);
