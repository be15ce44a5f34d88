import assert from "node:assert/strict";
import { SLOW } from "./samples.js";
import { browse } from "./support.js";

browse("a game is played to its end by typing, clicking and dragging", async (it) => {
  const { page, button, see } = it;
  await it.visit("");
  await button("Firebrand").click();
  await page.getByLabel("Starting position").fill("8/8/8/8 w");
  await button("Start the game").click();
  await page.locator(".field", { hasText: "Starting position" }).getByRole("alert").waitFor();
  // Each of Black's moves is its only one.
  await page.getByLabel("Starting position").fill("7k/p4K2/6P1/P7/7P/8/1P6/8 w - - 0 1");
  await page.getByLabel("Skip its pauses").check();
  await button("Start the game").click();
  await see("Your move");
  await page.getByLabel("Type a move").fill("Qg9");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor();
  await page.getByLabel("Type a move").fill("b3");
  await page.keyboard.press("Enter");
  await see("Why Firebrand played 1… a6");
  await it.clickMove("g6", "g7");
  await it.plies(4);
  await it.dragPiece("g7", "g8");
  await button("Queen").click();
  await it.plies(6);
  await it.dragPiece("g8", "g6");
  await see("You won by checkmate");
  assert.match(await it.downloaded("Download PGN"), /g8=Q\+.*Qg6#.*1-0/s);
  await it.visit("games");
  await see("1 won, 0 drawn, 0 lost");
});

browse("takeback, redo, a draw, resigning and a rematch", async (it) => {
  const { page, button, see } = it;
  await it.start({ bot: "norm", color: "white", time: "5+3" });
  await it.clickMove("e2", "e4");
  await it.plies(2);
  const played = await it.moves();
  await button("Take back").click();
  await it.plies(0);
  await button("Redo").click();
  await it.plies(2);
  assert.deepEqual(await it.moves(), played);
  await button("Offer draw").click();
  await see("Norm declines the draw");
  await button("Resign").click();
  await button("Cancel").click();
  await see("Your move");
  await button("Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await see("Norm won by resignation");
  await button("Rematch with Black").click();
  await page.locator(".orientation-black").waitFor();
  await it.plies(1);
  await it.visit("games");
  await see("0 won, 0 drawn, 1 lost");
  await page.getByRole("link", { name: "Review" }).last().click();
  await page.getByRole("table", { name: "Summary" }).waitFor();
});

browse("a premove is played, and the game outlives a reload and a killed server", async (it) => {
  await it.start({ bot: SLOW, color: "white", time: "5+0", hurry: false });
  await it.dragPiece("g1", "f3");
  await it.see("Slow is thinking");
  await it.dragPiece("b1", "c3");
  await it.plies(4);
  const played = await it.moves();
  assert.equal(played[2], "Nc3");
  await it.page.reload();
  await it.plies(4);
  await it.restart();
  await it.page.reload();
  await it.plies(4);
  assert.deepEqual(await it.moves(), played);
  assert.match(await it.page.getByRole("timer").first().textContent(), /^4:5/);
  await it.clickMove("a1", "b1");
  await it.plies(6);
});

browse("learning mode draws on the board, and expert mode hides all help", async (it) => {
  const { page, see } = it;
  await it.start({ bot: "maia", color: "white", fen: "r3k3/8/8/3N4/8/8/1R6/1R2K3 w - - 0 1" });
  await it.tab("Board vision");
  await page.getByLabel("Forks").check();
  await see("You can fork the rook on a8 and the king on e8 with Nc7+");
  await page.locator(".cg-shapes line").first().waitFor({ state: "attached" });
  await page.getByLabel("Weak squares").check();
  await page.locator("square.weak-good").first().waitFor();

  await it.start({ bot: SLOW, color: "white", fen: "7k/8/8/8/8/8/1R6/R3K3 w - - 0 1" });
  await it.tab("Engine");
  await page.getByLabel("Evaluation bar").check();
  await page.getByLabel("Label each move").check();
  await page.getByRole("img", { name: "Evaluation M2" }).waitFor();
  await it.clickMove("b2", "b7");
  await see("1. Rb7: best");
  await page.getByLabel("Expert mode").check();
  await page.locator("square.weak-good:visible").first().waitFor({ state: "detached" });
  assert.equal(await page.locator(".eval-bar, [role=tab], .label, .cg-shapes line").count(), 0);
});

browse("two bots play while one watches, until they are paused", async (it) => {
  await it.visit("watch");
  await it.page.getByLabel("White").selectOption("firebrand");
  await it.button("Start the game").click();
  await it.page.getByLabel("Fast").click();
  await it.page.locator(".moves button").nth(4).waitFor();
  await it.page.getByLabel("Paused").click();
  await it.page.locator(".chip:has(:checked)", { hasText: "Paused" }).waitFor();
  await it.page.reload();
  await it.page.locator(".moves button").nth(4).waitFor();
  assert.ok(await it.page.getByLabel("Paused").isChecked());
  await it.page.locator(".moves button").nth(2).click();
  await it.page.getByRole("img", { name: "Its mood over the game" }).waitFor();
});
