// A real server in an empty home, and a headless Chromium that is pointed at it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const fixture = (name) => fileURLToPath(new URL(`../../tests/fixtures/${name}`, import.meta.url));

const browser = await chromium.launch({
  executablePath: process.env.FOIBLE_TEST_CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
after(() => browser.close());

async function serve(home, port) {
  const env = { ...process.env, FOIBLE_HOME: home };
  const server = spawn(process.env.FOIBLE_TEST_PROGRAM, ["serve", "--port", port, "--json"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(server.stdout)) return { server, url: JSON.parse(line).url };
  throw new Error("the server did not start");
}

/** A test that also fails if the page throws, or asks for anything from another server. */
export function browse(name, body) {
  test(name, async () => {
    const home = mkdtempSync(join(tmpdir(), "foible-"));
    let { server, url } = await serve(home, "0");
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    page.on("request", (request) => request.url().includes(url.slice(0, -1)) || faults.push(request.url()));
    const stop = () => server.kill("SIGKILL") && once(server, "exit");
    const restart = async () => {
      await stop();
      ({ server } = await serve(home, new URL(url).port));
    };
    try {
      await body({ page, home, restart, ...actions(page, url) });
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
      await stop();
      rmSync(home, { recursive: true });
    }
  });
}

function actions(page, url) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const centre = async (square) => {
    const box = await page.locator("cg-board").boundingBox();
    const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
    const isFlipped = await page.locator(".orientation-black").count();
    const [across, down] = isFlipped ? [7 - file, rank] : [file, 7 - rank];
    return [box.x + ((across + 0.5) * box.width) / 8, box.y + ((down + 0.5) * box.height) / 8];
  };
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
  };
  return {
    button,
    drag,
    visit: (route) => page.goto(`${url}#/${route}`),
    see: (text) => page.getByText(text).first().waitFor(),
    add: async (label, option) => {
      await page.getByLabel(label, { exact: true }).selectOption(option);
      await button(`${label}: add it`).click();
    },
    tab: (name) => page.getByRole("tab", { name }).click(),
    moves: () => page.locator(".moves button").allTextContents(),
    plies: (count) =>
      page.waitForFunction((count) => document.querySelectorAll(".moves button").length === count, count),
    dragPiece: async (from, to) => drag(await centre(from), await centre(to)),
    clickMove: async (...squares) => {
      for (const square of squares) await page.mouse.click(...(await centre(square)));
    },
    start: async (order) => {
      const game = await (await page.request.post(`${url}api/games`, { data: { hurry: true, ...order } })).json();
      await page.goto(`${url}#/game/${game.id}`);
      await page.locator("cg-board piece").first().waitFor();
    },
    downloaded: async (name) => {
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return readFileSync(await download.path(), "utf8");
    },
    drop: (path) =>
      page.evaluate(
        ([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        [path.split(/[/\\]/).at(-1), [...readFileSync(path)]],
      ),
  };
}
