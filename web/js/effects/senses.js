// Quiet sounds, which are made here and need no files, and vibration.

/** The points of a move, or what it brought about. @typedef {number | "cheer" | "end"} Happening */

/** Any of these notes sounds well after any other. */
const PENTATONIC = [0, 2, 4, 7, 9];
const LOWEST_HZ = 262;
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

/** A larger merge is a higher note. @param {Happening} event @returns {{ notes: number[], volume: number, pulses: number[] }} */
function signalOf(event) {
  if (event === "cheer") return { notes: [5, 7, 8, 10], volume: 0.08, pulses: [20, 60, 20, 60, 40] };
  if (event === "end") return { notes: [4, 2, 0], volume: 0.06, pulses: [80] };
  if (event === 0) return { notes: [0], volume: 0.015, pulses: [] };
  return { notes: [Math.min(15, Math.floor(Math.log2(event)) - 1)], volume: 0.06, pulses: [event < 128 ? 8 : 20] };
}

/** @param {AudioContext} audio @param {number} note @param {number} start @param {number} volume */
function pluck(audio, note, start, volume) {
  const semitones = 12 * Math.floor(note / PENTATONIC.length) + (PENTATONIC[note % PENTATONIC.length] ?? 0);
  const tone = new OscillatorNode(audio, { frequency: LOWEST_HZ * 2 ** (semitones / 12) });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setTargetAtTime(volume, start, 0.003).setTargetAtTime(0, start + 0.015, NOTE_SECONDS / 2);
  tone.connect(level).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 4 * NOTE_SECONDS);
}

/** @param {Happening} event @param {{ sound: boolean, vibration: boolean }} wanted */
export function signal(event, { sound, vibration }) {
  const { notes, volume, pulses } = signalOf(event);
  if (vibration && pulses.length > 0) navigator.vibrate?.(pulses);
  if (!sound) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [place, note] of notes.entries()) pluck(audio, note, audio.currentTime + place * NOTE_SECONDS, volume);
}
