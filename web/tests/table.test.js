// What happens at the board: starting, moving, and whatever goes wrong meanwhile.

import assert from "node:assert/strict";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FORCED, MATE_IN_ONE, named, SLOW } from "./samples.js";
import { browse, PHONE } from "./support.js";

const DAY = 86_400;

browse("a newcomer is one click from a game, every bot has a face, and the rest are behind filters", async (it) => {
  const { page } = it;
  const cards = page.locator(".bot");
  await it.visit("");
  await it.button("Norm").waitFor();
  assert.ok((await cards.count()) < 25);
  await it.field("All").click();
  await it.button("Zach").waitFor();
  assert.equal(await page.locator(".bot .portrait").count(), await cards.count());
  const faces = await page.locator(".bot svg.portrait").evaluateAll((all) => all.map((face) => face.innerHTML));
  assert.equal(new Set(faces).size, faces.length);
  await it.field("Over 2000").click();
  await it.button("Zach").waitFor({ state: "detached" });
  await it.button("Fullfish").or(it.button("FullFish")).waitFor();

  await page.getByRole("button", { name: /^Beginner/ }).click();
  await it.see("Your move");
  await page.locator(".seat", { hasText: "900" }).locator("img[src]").waitFor();
});

browse(
  "a restart keeps the time of the turn, Redo and the mood, and resigning stops the clock where it is",
  async (it) => {
    const mood = {
      by: "move-number",
      points: [
        [1, -60],
        [2, 0],
      ],
    };
    it.write(
      "bots/moody.json",
      named("Moody", {
        rating: 1500,
        mood: { follows: "counter", result: 0 },
        signals: [{ use: "counter", with: { add: mood } }],
      }),
    );
    await it.start({ bot: "moody", color: "white", time: "10+0" });
    for (const [index, move] of ["Nf3", "Nc3", "Rb1"].entries()) {
      await it.type(move);
      await it.plies(2 * index + 2);
    }
    await it.button("Take back").click();
    await it.plies(4);
    const start = await it.seconds("You");
    while ((await it.seconds("You")) > start - 4) await it.page.waitForTimeout(200);
    await it.restart();
    await it.page.reload();
    const resumed = await it.seconds("You");
    assert.ok(resumed <= start - 2);
    assert.ok(await it.button("Redo").isEnabled());

    await it.resign();
    await it.see("won by resignation");
    assert.ok((await it.seconds("You")) <= resumed);
    assert.equal(Math.round(it.read("moods/moody.json").mood), -30);
  },
);

browse("resigning does not put the clock back up", async (it) => {
  await it.start({ bot: "maia", color: "white", time: "10+0" });
  for (const [index, move] of ["Nf3", "Nc3"].entries()) {
    await it.type(move);
    await it.plies(2 * index + 2);
  }
  const start = await it.seconds("You");
  while ((await it.seconds("You")) > start - 2) await it.page.waitForTimeout(200);
  await it.resign();
  await it.see("won by resignation");
  assert.ok((await it.seconds("You")) <= start - 2);
});

browse("a rematch has the rating that was promised", async (it) => {
  await it.start({ bot: "maia", color: "white", rating: 1000, adaptive: true, fen: MATE_IN_ONE });
  await it.type("Ra8");
  const [promised] = (await it.page.getByText("Next time it will play at").textContent()).match(/\d+/);
  assert.notEqual(promised, "1000");
  await it.page.getByRole("button", { name: /^Rematch/ }).click();
  await it.page.locator(".orientation-black").waitFor();
  assert.equal(await it.page.locator(".seat .badge").textContent(), promised);
});

browse("a rematch says which side you get, and a double click starts one game", async (it) => {
  await it.start({ bot: "maia", color: "white" });
  await it.resign();
  const rematch = it.page.getByRole("button", { name: /^Rematch/ });
  const words = await rematch.textContent();
  await rematch.dblclick();
  await it.plies(1);
  const tables = readdirSync(join(it.home, "tables")).filter((name) => name.endsWith(".json"));
  assert.deepEqual([tables.length, words], [2, "Rematch with Black"]);
});

browse("the king castles when it is dragged onto its rook", async (it) => {
  await it.start({ bot: "maia", color: "white", fen: "4k3/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQ - 0 1" });
  await it.dragPiece("e1", "a1");
  await it.plies(2);
  assert.equal((await it.moves())[0], "O-O-O");
});

browse("a premove outlasts a look back, and not a takeback", async (it) => {
  await it.start({ bot: SLOW, color: "white", hurry: false });
  await it.dragPiece("g1", "f3");
  await it.see("Slow is thinking");
  await it.dragPiece("b1", "c3");
  await it.page.locator(".current-premove").first().waitFor();
  await it.button("Previous move").click();
  await it.plies(3);
  assert.equal((await it.moves())[2], "Nc3");
  await it.dragPiece("a2", "a3");
  await it.page.locator(".current-premove").first().waitFor();
  await it.button("Take back").click();
  await it.plies(2);
  await it.type("h3");
  await it.plies(3);
  assert.equal((await it.moves())[2], "h3");
});

browse("the choice of a promotion ends with the game", async (it) => {
  const game = await it.start({ bot: "maia", color: "white", fen: "7k/P7/8/8/8/8/8/K7 w - - 0 1" });
  await it.dragPiece("a7", "a8");
  await it.button("Queen").waitFor();
  await it.page.request.post(new URL(`/api/games/${game.id}`, it.page.url()).href, { data: { do: "resign" } });
  await it.button("Queen").waitFor({ state: "detached" });
});

browse("the news of an outage ends with it", async (it) => {
  await it.start({ bot: "maia", color: "white" });
  await it.stop();
  await it.type("e4");
  await it.page.getByRole("region", { name: "Game" }).getByText("not answering").waitFor();
  await it.restart();
  await it.gone("not answering");
});

browse("its mind says why its ratings differ", async (it) => {
  const raised = { use: "adjust-rating", with: { elo: 200 } };
  await it.start({
    bot: named("Odd", { measured: 1600, source: { use: "maia", calibrate: false }, signals: [raised] }),
    color: "black",
  });
  await it.see(/Its label, 1600.*set to 1500.*from 1500 to 1700.*Maia-1700 is the network/);
});

browse("a carried mood has faded over the days, and shows before the bot's first move", async (it) => {
  it.write("moods/firebrand.json", { format: 1, mood: -50, at: Math.round(Date.now() / 1000) - 3 * DAY });
  await it.start({ bot: "firebrand", color: "white" });
  await it.see("Subdued (−26)");
});

browse("two tabs show one game, and either can move", async (it) => {
  await it.start({ bot: "maia", color: "white", fen: FORCED });
  const second = await it.visitor(it.profile);
  await second.page.goto(it.page.url());
  for (const [index, move] of ["b3", "g7", "g8=Q", "Qg6"].entries()) {
    await [it, second][index % 2].type(move);
    for (const tab of [it, second]) await tab.plies(Math.min(2 * index + 2, 7));
  }
  await it.visit("games");
  await it.see("1 won, 0 drawn, 0 lost");
});

browse(
  "a game is played by tapping and by dragging a finger",
  async (it) => {
    await it.start({ bot: "maia", color: "white", fen: FORCED });
    for (const square of ["b2", "b3"]) await it.page.touchscreen.tap(...(await it.centre(square)));
    await it.plies(2);
    const device = await it.profile.newCDPSession(it.page);
    const touch = async (type, square) => {
      const points = square ? [await it.centre(square)] : [];
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
      await it.page.evaluate(() => new Promise(requestAnimationFrame));
    };
    for (const step of [["touchStart", "g6"], ["touchMove", "f6"], ["touchMove", "g7"], ["touchEnd"]])
      await touch(...step);
    await it.plies(4);
    for (const square of ["g7", "g8"]) await it.page.touchscreen.tap(...(await it.centre(square)));
    await it.button("Queen").tap();
    await it.plies(6);
    assert.equal(await it.page.evaluate(() => scrollY), 0);
  },
  { device: PHONE },
);

browse(
  "a game goes on after its engine has hung",
  async (it) => {
    await it.start({ bot: "stockfish", color: "white" });
    await it.type("Nf3");
    await it.plies(2);
    const hang = it.write("hang", "");
    await it.type("Nc3");
    await it.see("Why Stockfish played 2…");
    assert.match(readFileSync(hang, "utf8"), /restarted/);
    assert.equal(await it.page.locator(".notice, .error").count(), 0);
  },
  {
    prepare: ({ home, write }) => {
      const [stockfish, hang] = [`'${process.env.FOIBLE_STOCKFISH}'`, `'${home}/hang'`];
      // Those that are running fall silent once the file is there.
      const lines = [
        "#!/bin/sh",
        `[ -e ${hang} ] && echo restarted >>${hang} && exec ${stockfish}`,
        `${stockfish} | while read -r line; do [ -e ${hang} ] || echo "$line"; done`,
      ];
      const engine = write("engine", lines.join("\n"));
      chmodSync(engine, 0o755);
      return { FOIBLE_STOCKFISH: engine };
    },
  },
);
