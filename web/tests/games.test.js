// The lists of games, and who sees which.

import assert from "node:assert/strict";
import { MATE_IN_ONE, named } from "./samples.js";
import { browse } from "./support.js";

const SHARED = { prepare: () => ({ FOIBLE_WEB_TOKEN: "a-token-that-is-long-enough" }) };

function lostGame(it) {
  const tags = {
    Date: "2026.03.01",
    UTCTime: "23:30:00",
    White: "You",
    Black: "Firebrand",
    BlackBot: "firebrand",
    Ending: "resignation",
    Result: "0-1",
  };
  it.write(
    "games/20260301-233000-0.pgn",
    `${Object.entries(tags)
      .map(([name, value]) => `[${name} "${value}"]\n`)
      .join("")}\n1. e4 e5 0-1\n`,
  );
  return it.visit("games");
}

browse("a row of Games says who won", async (it) => {
  await lostGame(it);
  await it.see("You lost to Firebrand by resignation");
});

browse(
  "a row has the reader's own date, and counts one move",
  async (it) => {
    await lostGame(it);
    assert.match(await it.page.locator(".ledger li").textContent(), /2 Mar 2026, 08:30.* 1 move(?!s)/);
  },
  { device: { timezoneId: "Asia/Tokyo", locale: "en-GB" } },
);

browse("a win that does not count is marked", async (it) => {
  await it.start({ bot: "maia", color: "white", fen: MATE_IN_ONE });
  await it.type("Ra8");
  await it.button("Take back").click();
  await it.plies(0);
  await it.type("Ra8");
  await it.see("You won");
  await it.visit("games");
  await it.see("1 won, 0 drawn, 0 lost");
  assert.deepEqual(
    (await it.page.locator(".ledger li").allTextContents()).map((row) => row.includes("does not count")),
    [true, false],
  );
});

browse("a game between two of one bot says which colour won", async (it) => {
  await it.start({ bot: "bestfish", against: { bot: "bestfish" }, fen: MATE_IN_ONE });
  await it.see(/won with White by checkmate/);
});

browse("a Resume banner can be dismissed, and its game stays among the saved ones", async (it) => {
  await it.start({ bot: "norm", color: "white" });
  await it.type("e4");
  await it.plies(2);
  await it.visit("play");
  await it.page.getByRole("button", { name: "Dismiss: Resume against Norm" }).click();
  await it.gone("Resume against");
  await it.visit("games");
  await it.see("You against Norm, unfinished");
  assert.equal(await it.link("Resume against").count(), 0);
});

browse("a watched game waits while nobody looks", async (it) => {
  const game = await it.start({ bot: "maia-raw", against: { bot: "maia-raw" } });
  const route = new URL(`/api/games/${game.id}`, it.page.url()).href;
  await it.visit("games");
  await it.see("Your games");
  await it.page.request.post(route, { data: { do: "pace", seconds: 0.5 } });
  await it.page.waitForTimeout(5000);
  const played = () => it.read(`tables/${game.id}.json`).pgn;
  const before = played();
  await it.page.waitForTimeout(1500);
  assert.equal(played(), before);
  await it.visit(`game/${game.id}`);
  await it.page.locator(".moves button").nth(14).waitFor();
});

browse("a watched game is found again, and stopped", async (it) => {
  await it.start({ bot: "norm", against: { bot: "maia" } });
  await it.visit("watch");
  await it.link("Norm – Maia").click();
  await it.button("Stop the game").click();
  await it.see("Watch two bots play");
  await it.page.waitForLoadState("networkidle");
  assert.equal(await it.link("Norm – Maia").count(), 0);
});

async function guestOf(it, name) {
  const guest = await it.visitor();
  await guest.page.goto(it.links.guest_url);
  await guest.field("Your name").fill(name);
  await guest.button("Start playing").click();
  return guest;
}

browse(
  "each guest has a name, games and moods of their own, and the owner sees them all",
  async (it) => {
    it.write("bots/moody.json", named("Moody", { mood: {} }));
    const first = await guestOf(it, "<b>Seat 1</b>");
    await first.see("Play at your level");
    assert.deepEqual(await first.page.locator("nav a").allTextContents(), ["Play", "Games", "<b>Seat 1</b>"]);
    await first.start({ bot: "moody", color: "white", fen: MATE_IN_ONE });
    await first.type("Ra8");
    await first.see("<b>Seat 1</b> won");
    await first.start({ bot: "moody", color: "black" });
    await first.plies(1);
    await first.type("Nc6");
    await first.plies(3);
    await it.restart();
    await first.page.reload();
    await first.see("Subdued (−20)");

    const second = await guestOf(it, "<B>seat 1</B>");
    await second.see("Somebody here has that name");
    await second.field("Your name").fill("Seat 2");
    await second.button("Start playing").click();
    await second.see("Play at your level");
    await second.visit("games");
    await second.see("There are none yet");
    await second.page.goto(first.page.url());
    await second.see("There is no such game");
    await second.start({ bot: "moody", color: "white" });
    assert.equal(await second.page.getByText("Mood from earlier games").count(), 0);

    await it.page.goto(it.links.url);
    await it.visit("games");
    await it.see("There are none yet");
    await it.button("The link for <b>Seat 1</b>").click();
    const own = await it.field("Link").inputValue();
    await it.button("Close").click();
    await it.link("<b>Seat 1</b>, 2 games").click();
    await it.see("<b>Seat 1</b> beat Moody by checkmate");
    await it.see("It is subdued now");
    await it.link("Playing Moody").click();
    await it.plies(3);
    assert.equal(await it.button("Resign").count(), 0);

    await second.page.goto(own);
    await second.link("Resume against Moody").waitFor();

    const tab = await it.visitor(second.profile);
    await tab.visit("me");
    await tab.button("Let somebody else play on this browser").click();
    await tab.confirm("Leave");
    await tab.see("Welcome");
    await second.page.evaluate(() => dispatchEvent(new Event("focus")));
    await second.see("Welcome");
  },
  SHARED,
);
