import assert from "node:assert/strict";
import { readFileSync, utimesSync } from "node:fs";
import { fixture, mock } from "./hosting.js";
import { scholars } from "./samples.js";
import { browse, PHONE } from "./support.js";

const OPERA = readFileSync(fixture("opera.pgn"), "utf8");

async function blunder(it, pgn = scholars()) {
  await it.review(pgn);
  await it.button("Next mistake").click();
  await it.see("3… Nf6: blunder");
}

browse("pasted PGN is reviewed, and its tags stay text", async (it) => {
  const { page, see } = it;
  await it.review("1. e4 e5 2. Ke3");
  await page.getByRole("alert").filter({ hasText: "Ke3" }).waitFor();
  const name = "<img src=x onerror=alert(1)>";
  await blunder(it, scholars({ White: name }));
  await page.getByRole("columnheader", { name }).waitFor();
  await page.keyboard.press("ArrowRight");
  await see("4. Qxf7#: best");
  assert.match(await it.downloaded("Download the annotated PGN"), /Nf6 \$4/);
});

browse("a pasted review is still there after a reload, and after Back", async (it) => {
  await blunder(it);
  await it.page.reload();
  await it.see("3… Nf6: blunder");
  await it.link("Play").first().click();
  await it.see("Firebrand");
  await it.page.goBack();
  await it.see("3… Nf6: blunder");
  await it.page.goBack();
  assert.match(await it.page.getByLabel(/^Paste/).inputValue(), /Qxf7/);
});

browse(
  "a phone shows the board, the buttons that step and the grade together",
  async (it) => {
    await blunder(it);
    await it.page.evaluate(() => scrollTo(0, 0));
    for (const part of [it.page.locator("cg-board"), it.button("Next move"), it.page.getByText("3… Nf6: blunder")]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${part}`);
    }
  },
  { device: PHONE },
);

browse("the board stays square as the window turns and shrinks", async (it) => {
  await blunder(it);
  for (const [width, height] of [
    [640, 360],
    [360, 640],
    [1440, 900],
    [768, 600],
  ]) {
    await it.page.setViewportSize({ width, height });
    await it.page.waitForFunction(() => {
      const { width, height, right } = document.querySelector("cg-board").getBoundingClientRect();
      return Math.abs(width - height) < 1 && right <= innerWidth && height <= innerHeight;
    });
  }
});

browse("the arrow of a better move is on the position before the error", async (it) => {
  await blunder(it);
  const board = await it.page.getByRole("img", { name: /^Chessboard/ }).getAttribute("aria-label");
  assert.match(board, /Black to move\. r1bqkbnr/);
  assert.equal(await it.page.locator(".cg-shapes line").count(), 2);
});

browse(
  "a review shows its thresholds, theory, only moves and rare finds, and the old grades on request",
  async (it) => {
    await it.review(OPERA);
    await it.page.getByRole("row", { name: "Mistake loses 10 to 20" }).waitFor();
    const move = (place) => it.page.locator(".moves button").nth(place).click();
    await move(3);
    await it.see("2… d6: book");
    await move(31);
    await it.see("16… Nxb8: forced");
    await it.page.locator(".moves .rare").first().click();
    await it.see(/best, a rare find.*At 1500, \d+% of players find it/);
    await it.field("Grading").selectOption("v1");
    await it.page.getByRole("row", { name: "Mistake loses 8 to 20" }).waitFor();
    assert.equal(await it.page.locator(".moves :is(.book, .forced, .rare)").count(), 0);
  },
);

browse("a mistake says how human it was, becomes a drill, and is played out against a bot", async (it) => {
  await blunder(it);
  await it.see(/at 1100, \d+% of players make this move.*Most find it from \d+/);
  await it.page.getByRole("img", { name: /^Moves by rating: Nf6 from \d+% at 700 to <1% at 2600, g6/ }).waitFor();
  await it.button("Practise 1 mistake").click();
  await it.type("a6");
  await it.see("Not that. a6 leaves a winning chance of 0%");
  await it.dragPiece("d8", "e7");
  await it.see("Yes. Qe7 keeps");
  await it.field("Play it out against").selectOption("maia-raw");
  await it.button("Play it out").click();
  await it.plies(7);
  assert.equal((await it.moves())[5], "Qe7");
  await it.page.locator(".orientation-black").waitFor();
  // A game is kept once its player has moved.
  const id = new URL(it.page.url()).hash.split("/").at(-1);
  await it.type(await it.page.evaluate(async (id) => (await (await fetch(`api/games/${id}`)).json()).legal[0], id));
  await it.plies(9);
  await it.resign();
  await it.see("won by resignation");
  await it.page.goBack();
  await it.button("Show the answer").waitFor();
  await it.visit("games");
  await it.see("played out from move 3");
  assert.equal(await it.page.getByText("1 lost").count(), 0);
});

browse("many games are listed with their dates, summed up, practised and downloaded", async (it) => {
  await it.review(
    `${scholars({ Date: "2026.03.01" })}${scholars({ White: "three", Date: "2026.04.02" })}1. e4 Ke3 *\n\n${OPERA}`,
  );
  await it.see("Left out game 3");
  await it.see("2026-04-02");
  await it.button("Review 2 games").click();
  await it.page.getByRole("row", { name: /Allowed mate 2 5\d/ }).waitFor();
  await it.page.getByRole("row", { name: /Under a tenth left 2 of 2/ }).waitFor();
  await it.page.getByRole("row", { name: /Opening 2 of 6/ }).waitFor();
  await it.button("Practise 2 mistakes").click();
  await it.button("Next position").click();
  await it.page.reload();
  await it.see("Position 2 of 2");
  await it.button("Show the answer").click();
  await it.see("The engine's line is");
  await it.button("Back to the review").click();
  await it.field("Player").selectOption("");
  await it.button("Review 1 game").click();
  assert.equal((await it.downloaded("Download 3 annotated games")).match(/\[Annotator/g).length, 3);
  await it.link("1. one - two").click();
  await it.field("Game").selectOption({ label: "2. three - two, 1-0 · 2026-04-02" });
  await it.page.getByRole("columnheader", { name: "three" }).waitFor();
});

browse("a file is read past its 500th game, and says where it is cut", async (it) => {
  await it.visit("review");
  await it.field("Open a file").setInputFiles(it.write("many.pgn", "1. e4 *\n".repeat(5001)));
  await it.see("Only the first 5,000 games of this file were read");
  await it.field("Search the games").fill("4999.");
  await it.link("4999.").click();
  await it.plies(1);
});

browse("a file that changes on disk is not blamed on the server", async (it) => {
  const path = it.write("game.pgn", scholars());
  await it.visit("review");
  await it
    .field("Open a file")
    .evaluate((input) =>
      input.addEventListener("change", () => Object.assign(window, { chosen: input.files[0] }), true),
    );
  await it.field("Open a file").setInputFiles(path);
  await it.plies(7);
  it.write("game.pgn", OPERA);
  utimesSync(path, 1, 1);
  await it.field("Grading").selectOption("gimmicks-v1");
  await it.see("Policy gimmicks-v1");

  await it.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(window.chosen);
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await it.see(/game\.pgn cannot be read/i);
});

browse(
  "games come by a user's name or a game's link",
  async (it) => {
    const get = async (place, user, address = "") => {
      await it.visit("review");
      await it.field(place).click();
      await it.field("User name").fill(user);
      await it.field("A link to one game").fill(address);
      await it.button("Get the games").click();
    };
    await get("Lichess", "nobody");
    await it.see(/Lichess has no.* user/);
    await get("Lichess", "two");
    await it.button("Review 2 games").waitFor();
    assert.equal(await it.field("Player").inputValue(), "Two");
    await get("Lichess", "", "https://lichess.org/q7ZvsdUF/black#3");
    await it.plies(33);
    await get("Chess.com", "", "https://www.chess.com/game/live/77");
    await it.see("give a user name too");
    await get("Chess.com", "Two", "https://www.chess.com/game/live/77");
    await it.plies(7);
  },
  {
    prepare: async ({ context }) => {
      const pages = {
        "/api/games/user/two": scholars({ Black: "Two" }) + scholars({ White: "Two", Black: "one" }),
        "/game/export/q7ZvsdUF": OPERA,
        "/pub/player/two/games/archives": { archives: ["https://api.chess.com/pub/player/two/games/2026/03"] },
        "/pub/player/two/games/2026/03": { games: [{ url: "https://www.chess.com/game/live/77", pgn: scholars() }] },
      };
      const url = await mock(context, ({ pathname }) => pages[pathname]);
      return { FOIBLE_LICHESS_URL: url, FOIBLE_CHESSCOM_URL: url };
    },
  },
);
