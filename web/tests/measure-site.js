// The figures of docs/site.md. `./x measure-site` runs it; with `parity`, it compares every built-in bot too.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { actions } from "./actions.js";
import { BROWSERS, host, routesOf, scratch, writeSite } from "./hosting.js";
import { differences, nativeRoutes, POSITIONS } from "./parity.js";

const MOVES_PLAYED = 25;
const ROUNDS = 5;

const home = scratch();
const site = await host(writeSite(home, join(home, "site")));
const browser = await BROWSERS.Chromium();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const it = actions(page, site.url);
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

async function firstMove() {
  await page.addInitScript(() => {
    window.tasks = [];
    new PerformanceObserver((list) => window.tasks.push(...list.getEntries())).observe({ type: "longtask" });
    new MutationObserver(() => {
      if (document.querySelector(".moves button")) window.movedAt ??= Date.now();
    }).observe(document, { childList: true, subtree: true });
  });
  const opened = Date.now();
  await it.visit("play");
  await it.button("Firebrand").click();
  await it.begin({ color: "Black" });
  await it.plies(1);
  const movedAt = await page.evaluate(() => window.movedAt);
  const bytes = site.sent.filter(({ at }) => at < movedAt).reduce((sum, { bytes }) => sum + bytes, 0);
  row("Transferred before Firebrand's first move", `${(bytes / 1e6).toFixed(2)} MB`);
  row("From opening the page to that move", `${((movedAt - opened) / 1000).toFixed(1)} s`);
}

/** The visitor plays Maia's likeliest moves. */
async function longestTask(native) {
  await page.evaluate(() => window.tasks.splice(0));
  for (let move = 1; move <= MOVES_PLAYED && (await page.getByLabel("Type a move").count()); move++) {
    const moves = (await it.moves()).join(" ");
    const { why } = await native("preview", { bot: { format: 1, extends: "maia" }, moves });
    await it.type(why.candidates[0].san);
    const reply = page.locator(".moves button").nth(2 * move);
    await reply
      .or(page.getByRole("button", { name: "Rematch" }))
      .first()
      .waitFor();
  }
  const longest = await page.evaluate(() => Math.max(0, ...window.tasks.map((task) => task.duration)));
  row(
    `The longest task on the main thread, in ${(await it.moves()).length} plies`,
    longest ? `${longest} ms` : "Under 50 ms",
  );
}

/** Each round starts a move later, so that no search is remembered. The first only warms up. */
async function styledMove(routes) {
  const seconds = routes.map(() => 0);
  const positions = POSITIONS.filter((position) => !position.fen);
  const fens = await Promise.all(positions.map(async (line) => (await routes[0]("position", line)).plies.at(-1).fen));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const fen of fens.map((fen) => fen.replace(/\d+$/, (number) => Number(number) + round))) {
      for (const [index, ask] of routes.entries()) {
        const answer = await ask("preview", { bot: { format: 1, extends: "firebrand" }, fen });
        seconds[index] += round > 0 ? answer.seconds : 0;
      }
    }
  }
  return seconds.map((total) => (1000 * total) / (ROUNDS * fens.length));
}

const [usual, lite] = [await nativeRoutes(home, process.env.FOIBLE_STOCKFISH), await nativeRoutes(home)];
try {
  console.log("| Measure | Found |\n|---|---|");
  await firstMove();
  await longestTask(usual);
  const routes = await routesOf(page);
  const [browserMs, ...nativeMs] = await styledMove([routes, usual, lite]);
  row("A move of Firebrand's", `${browserMs.toFixed(1)} ms`);
  for (const [index, engine] of ["the installed Stockfish", "the site's Stockfish"].entries())
    row(
      `Over the native time, with ${engine}`,
      `${(browserMs / nativeMs[index]).toFixed(1)} times ${nativeMs[index].toFixed(1)} ms`,
    );
  if (process.argv.includes("parity")) {
    const largest = [...(await differences(routes, lite, POSITIONS))].sort((a, b) => b[1] - a[1]);
    const worst = largest.slice(0, 3).map(([id, difference]) => `${difference.toExponential(1)} (${id})`);
    row(
      `The largest differences in a probability, for ${largest.length} bots in ${POSITIONS.length} positions`,
      worst.join(", "),
    );
  }
} finally {
  for (const each of [usual, lite, site]) each.close();
  await browser.close();
  rmSync(home, { recursive: true });
}
