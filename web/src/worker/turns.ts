// The worker's line to its page, and its one thread.

import type { FromWorker } from "../site/messages";

export function tell(message: FromWorker): void {
  postMessage(message);
}

// A timer would wait 4 ms, or a second in a hidden tab.
const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

export function nextTurn(): Promise<void> {
  return new Promise((resume) => {
    waiting.push(resume);
    channel.port2.postMessage(null);
  });
}
