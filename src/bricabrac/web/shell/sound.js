// Sounds are made here from notes, so they need no files.
import { preferences } from "./preferences.js";

/** A note is a tone at `hz`, or with `noise` a rustle around it. It may `glide` to another pitch.
 * @typedef {{hz: number, seconds: number, at?: number, volume?: number, glide?: number,
 *   wave?: OscillatorType, noise?: boolean}} Note */
/** @typedef {Note[]} Sound */

const LOUDEST = 0.11;
const ATTACK = 0.006;
const WAVER = 0.02; // the random change in pitch, so that a sound is never quite the same

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let hiss;
/** Notes that have not ended yet. @type {Set<AudioScheduledSourceNode>} */
const sounding = new Set();

// Safari lets audio start only during a tap or a key press, and stops it again after a call.
for (const gesture of ["click", "touchend", "keydown"])
  addEventListener(gesture, () => preferences.sound && (audio ??= new AudioContext()).resume());

/** A struck note with a faint overtone. @param {number} hz @returns {Sound} */
export const bell = (hz, at = 0, seconds = 0.45, volume = 1) => [
  { hz, at, seconds, volume },
  { hz: 3 * hz, at, seconds: seconds / 4, volume: volume / 7 },
];

/** @param {Sound} sound @param {number} delay In seconds. */
export function play(sound, delay = 0) {
  // Notes for a context that cannot start yet would all sound at the first tap.
  if (!preferences.sound || audio?.state !== "running") return;
  const pitch = 1 + WAVER * (Math.random() - 0.5);
  for (const note of sound) strike(audio, note, audio.currentTime + delay, pitch);
}

export function hush() {
  for (const source of sounding) source.stop();
}

/** @param {AudioContext} context @param {Note} note @param {number} from @param {number} pitch */
function strike(
  context,
  { hz, seconds, at = 0, volume = 1, glide = hz, wave, noise },
  from,
  pitch,
) {
  const [start, end] = [from + at, from + at + seconds];
  const source = noise
    ? new AudioBufferSourceNode(context, { buffer: (hiss ??= hissOf(context)) })
    : new OscillatorNode(context, { type: wave });
  const tuned =
    source instanceof OscillatorNode
      ? source
      : /** @type {BiquadFilterNode} */ (
          source.connect(new BiquadFilterNode(context, { type: "bandpass" }))
        );
  tuned.frequency
    .setValueAtTime(hz * pitch, start)
    .exponentialRampToValueAtTime(glide * pitch, end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(LOUDEST * volume, start + ATTACK)
    .exponentialRampToValueAtTime(0.0005, end);
  tuned.connect(envelope).connect(context.destination);
  source.onended = () => sounding.delete(source);
  sounding.add(source);
  source.start(start);
  source.stop(end);
}

/** @param {AudioContext} context */
function hissOf({ sampleRate }) {
  const buffer = new AudioBuffer({ length: sampleRate, sampleRate });
  const samples = Float32Array.from({ length: sampleRate }, () => 2 * Math.random() - 1);
  buffer.copyToChannel(samples, 0);
  return buffer;
}
