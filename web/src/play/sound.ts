import { useEffect, useRef } from "preact/hooks";
import type { GameState } from "../answers";

/** Notes as hertz and seconds. They are made here, so that the app ships no recordings. */
const TUNES = {
  move: [[196, 0.07]],
  capture: [
    [262, 0.04],
    [147, 0.09],
  ],
  check: [
    [196, 0.06],
    [587, 0.14],
  ],
  end: [
    [392, 0.14],
    [494, 0.14],
    [587, 0.3],
  ],
} satisfies Record<string, [number, number][]>;

let context: AudioContext | undefined;

function play(tune: keyof typeof TUNES): void {
  context ??= new AudioContext();
  context.resume();
  let start = context.currentTime;
  for (const [frequency, seconds] of TUNES[tune]) {
    const [tone, volume] = [new OscillatorNode(context, { type: "triangle", frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    start += seconds;
    tone.stop(start);
  }
}

export function useSounds({ plies, outcome }: GameState, isOn: boolean): void {
  const heard = useRef({ count: plies.length, isOver: Boolean(outcome) });
  useEffect(() => {
    const [before, last] = [heard.current, plies.at(-1)];
    heard.current = { count: plies.length, isOver: Boolean(outcome) };
    // Browsers stay silent until the page has been touched.
    if (!isOn || navigator.userActivation?.hasBeenActive === false) return;
    if (outcome && !before.isOver) play("end");
    else if (plies.length > before.count) play(last?.check ? "check" : last?.san?.includes("x") ? "capture" : "move");
  }, [plies, outcome, isOn]);
}
