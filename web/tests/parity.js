// Compares the routes of a static site with those of `foible serve`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, serve } from "./hosting.js";

const OPERA = readFileSync(fixture("opera.pgn"), "utf8")
  .replace(/\[.*\]|\{[^}]*\}|\d+\.+|1-0/g, "")
  .trim()
  .split(/\s+/);

/** From the middle of the game outwards, so that the first few are the richest. */
export const POSITIONS = [
  ...[19, 12, 26, 7, 22, 15, 30, 3, 24, 17, 10, 28, 0, 21].map((plies) => ({ moves: OPERA.slice(0, plies).join(" ") })),
  { fen: "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 24", moves: "a4" },
  { fen: "r4rk1/pp3ppp/2n1b3/q2p4/3P4/2NB1N2/PP3PPP/R2Q1RK1 w - - 0 25", moves: "Bxh7+" },
  { fen: "1n2k3/P7/8/8/8/8/5p2/3K4 w - - 0 50" },
  { fen: "8/5pk1/6p1/8/3R4/6P1/r4PK1/8 w - - 4 45", clock: 8 },
  { fen: "8/8/4k3/8/8/2Q5/8/4K3 w - - 0 60" },
  { fen: "2r3k1/pp3ppp/4pn2/3p4/3P4/2N1P3/PP3PPP/2R3K1 b - - 0 22", mood: -70 },
];

/** A server's routes, with the site's own Stockfish unless another is named. */
export async function nativeRoutes(home, stockfish = join(home, "stockfish")) {
  const script = join(process.env.FOIBLE_TEST_WEB_STOCKFISH, "stockfish-19-lite-single.js");
  writeFileSync(join(home, "stockfish"), `#!/bin/sh\nexec '${process.execPath}' '${script}'\n`, { mode: 0o755 });
  const { server, url } = await serve(home, "0", { FOIBLE_STOCKFISH: stockfish });
  const ask = async (route, body) => {
    const sent = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    return (await fetch(`${url}api/${route}`, sent)).json();
  };
  return Object.assign(ask, { close: () => server.kill() });
}

/** For each built-in bot, the largest difference in a move's probability over these positions. */
export async function differences(site, native, positions) {
  const bots = (await native("bots")).bots.filter((bot) => !bot.pack && !bot.own);
  const largest = new Map(bots.map(({ id }) => [id, 0]));
  for (const position of positions) {
    for (const { id } of bots) {
      const request = { bot: { format: 1, extends: id }, seconds: 60, ...position };
      const answers = await Promise.all([site, native].map((ask) => ask("preview", request)));
      const [ours, theirs] = answers.map(({ probabilities, error }) => probabilities ?? fail(`${id}: ${error}`));
      const moves = Object.keys({ ...ours, ...theirs });
      largest.set(id, Math.max(largest.get(id), ...moves.map((move) => Math.abs(ours[move] - theirs[move]))));
    }
  }
  return largest;
}

function fail(message) {
  throw new Error(message);
}
