// Sounds, made from oscillators and noise.

/** @import { BoardCue } from "../generated/module.js" */
/** @import { Whose } from "../stage/stage.js" */

/** Semitones of a pentatonic scale. Any two sound well together, so a combo can climb it. */
const SCALE = [0, 2, 4, 7, 9];
/** All that is heard of a board that is not one's own. */
const AFAR = {
  opponent: ["attack", "topOut"],
  watched: ["clear", "spin", "attack", "garbage", "topOut", "countdown", "go"],
};

/** @type {{context: AudioContext, master: GainNode, hiss: AudioBuffer} | null} */
let audio = null;
let level = 0;

/** A browser allows sound only once the person has done something. */
export function wakeSound() {
  if (level === 0) return;
  if (!audio) {
    // Otherwise the silent switch of an iPhone mutes it. The volume in the settings still does.
    const session = Reflect.get(navigator, "audioSession");
    if (session) session.type = "playback";
    const context = new AudioContext({ latencyHint: "interactive" });
    const master = new GainNode(context, { gain: level });
    master.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    const hiss = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
    audio = { context, master, hiss };
  }
  // With no device to play on, the game goes on in silence.
  if (audio.context.state !== "running") audio.context.resume().catch(() => {});
}
for (const type of ["keydown", "pointerup"]) addEventListener(type, wakeSound);

/** @param {number} percent */
export function setVolume(percent) {
  level = (percent / 100) ** 2;
  if (audio) audio.master.gain.value = level;
}

/**
 * Plays a source that starts sharply and dies away.
 * @param {(context: AudioContext, at: number) => [AudioScheduledSourceNode, AudioNode]} make Gives the source, and the end of its chain.
 * @param {number} seconds
 * @param {number} gain
 * @param {number} delay
 */
function play(make, seconds, gain, delay) {
  if (!audio || level === 0) return;
  const { context, master } = audio;
  const at = context.currentTime + delay;
  const [source, end] = make(context, at);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, at)
    .linearRampToValueAtTime(gain, at + 0.003)
    .exponentialRampToValueAtTime(0.001, at + seconds);
  end.connect(envelope).connect(master);
  source.start(at);
  source.stop(at + seconds);
}

/**
 * @param {OscillatorType} type
 * @param {number} from In hertz.
 * @param {number} to
 * @param {number} seconds
 * @param {number} gain
 * @param {number} [delay]
 */
function tone(type, from, to, seconds, gain, delay = 0) {
  play(
    (context, at) => {
      const source = new OscillatorNode(context, { type });
      source.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
      return [source, source];
    },
    seconds,
    gain,
    delay,
  );
}

/**
 * @param {number} from The middle of its band, in hertz.
 * @param {number} to
 * @param {number} seconds
 * @param {number} gain
 */
function noise(from, to, seconds, gain) {
  play(
    (context, at) => {
      const [source, band] = [
        new AudioBufferSourceNode(context, { buffer: audio?.hiss }),
        new BiquadFilterNode(context, { type: "bandpass" }),
      ];
      band.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
      return [source, source.connect(band)];
    },
    seconds,
    gain,
    0,
  );
}

/**
 * @param {number[]} steps Up the scale from middle C.
 * @param {number} gap In seconds.
 * @param {number} gain
 * @param {OscillatorType} [type]
 */
function melody(steps, gap, gain, type = "triangle") {
  steps.forEach((step, place) => {
    const hertz =
      261.63 * 2 ** (Math.floor(step / SCALE.length) + (SCALE[step % SCALE.length] ?? 0) / 12);
    tone(type, hertz, hertz, 0.35, gain, place * gap);
  });
}

export function playAlert() {
  melody([7, 10, 12], 0.11, 0.6);
}

/**
 * @param {BoardCue} cue
 * @param {Whose} whose
 * @param {boolean} isFirst Both boards count down, and one voice is enough.
 */
export function playCue(cue, whose, isFirst) {
  if (whose !== "own" && !AFAR[whose].includes(cue.kind)) return;
  const gain = whose === "own" ? 1 : 0.4;
  switch (cue.kind) {
    case "move":
      return tone("triangle", 900, 700, 0.03, 0.14);
    case "rotate":
      return tone("triangle", 520, 880, 0.06, 0.2);
    case "hold":
      return noise(700, 2600, 0.12, 0.5);
    case "lock":
      if (cue.dropped > 0) noise(2400, 400, 0.08, 0.6);
      return tone("sine", cue.dropped > 0 ? 190 : 260, 55, 0.13, cue.dropped > 0 ? 0.9 : 0.4);
    case "spin":
      return tone("sawtooth", 280, 1500, 0.2, 0.22 * gain);
    case "clear": {
      const root = 3 + Math.min(cue.combo, 10);
      const steps = cue.isAllClear
        ? [0, 2, 3, 5, 7, 8, 10]
        : [0, 2, 3, 5].slice(0, cue.isDifficult ? 4 : cue.rows.length);
      noise(3000, 7000, 0.25, 0.3 * gain);
      return melody(
        steps.map((step) => root + step),
        0.045,
        0.5 * gain,
      );
    }
    case "attack":
      return tone("sawtooth", 900, 110, 0.15 + Math.min(cue.lines, 8) * 0.04, 0.2 * gain);
    case "incoming":
      return tone("square", 330, 310, 0.16, cue.lines >= 4 ? 0.2 : 0.1);
    case "garbage":
      noise(300, 80, 0.3, gain);
      return tone("sine", 110, 40, 0.3, gain);
    case "danger":
      return [0, 0.16].forEach((delay) => tone("square", 740, 700, 0.12, 0.16, delay));
    case "countdown":
      return isFirst ? melody([5], 0, 0.5 * gain) : undefined;
    case "go":
      return isFirst ? melody([10, 13], 0, 0.5 * gain) : undefined;
    case "topOut":
      noise(1800, 60, 0.8, 0.8 * gain);
      return tone("sawtooth", 300, 35, 0.8, 0.35 * gain);
    case "knockout":
      return melody([8, 13], 0.07, 0.55 * gain, "square");
    case "win":
      return melody([5, 7, 8, 10, 13, 15], 0.09, 0.55);
  }
}
