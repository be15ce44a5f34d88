// Stockfish, in a worker of its own.

export class Stockfish {
  private readonly urls: string[];
  private readonly worker: Worker;
  private lines = "";
  private hasEnded = false;
  private wake = () => {};

  constructor(script: Uint8Array<ArrayBuffer>, module: Uint8Array<ArrayBuffer>) {
    const moduleUrl = URL.createObjectURL(new Blob([module], { type: "application/wasm" }));
    // The script looks for its module beside itself, where a blob has nothing.
    const redirect = `self.fetch = self.fetch.bind(self, ${JSON.stringify(moduleUrl)}, {});\n`;
    const scriptUrl = URL.createObjectURL(new Blob([redirect, script], { type: "text/javascript" }));
    this.urls = [moduleUrl, scriptUrl];
    this.worker = new Worker(scriptUrl);
    this.worker.onmessage = (event) => {
      this.lines += `${event.data}\n`;
      this.wake();
    };
    this.worker.onerror = (event) => {
      // The core starts another.
      event.preventDefault();
      this.end();
    };
  }

  send(line: string): void {
    this.worker.postMessage(line);
  }

  async receive(): Promise<string | undefined> {
    if (!this.lines && !this.hasEnded)
      await new Promise<void>((resume) => {
        this.wake = resume;
      });
    const lines = this.lines;
    this.lines = "";
    return lines || undefined;
  }

  end(): void {
    this.hasEnded = true;
    this.worker.terminate();
    for (const url of this.urls) URL.revokeObjectURL(url);
    this.wake();
  }
}
