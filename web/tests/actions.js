// What a user does in the app, wherever it is served from.

import { readFileSync } from "node:fs";

/** A list that fills with what the page throws, what its policy blocks, and what it asks of another server. */
export function watch(page, url) {
  const [faults, { origin }] = [[], new URL(url)];
  const isOwn = (address) => address.includes(origin) || address.startsWith("data:");
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  return faults;
}

export function actions(page, url) {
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
  const confirm = (name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  return {
    button,
    centre,
    confirm,
    field: (label) => page.getByLabel(label, { exact: true }),
    link: (name) => page.getByRole("link", { name }),
    gone: (text) => page.getByText(text).first().waitFor({ state: "detached" }),
    resign: () =>
      button("Resign")
        .click()
        .then(() => confirm("Resign")),
    save: () =>
      button("Save")
        .click()
        .then(() => page.getByText("Saved", { exact: true }).waitFor()),
    /** What a side's clock shows. */
    seconds: async (name) => {
      const parts = (await page.getByRole("timer", { name }).textContent()).split(":");
      return parts.reduce((minutes, part) => 60 * minutes + Number(part), 0);
    },
    /** Pastes PGN for a quick review. */
    review: async (pgn) => {
      await page.goto(`${url}#/review`);
      await page.getByLabel(/^Paste/).fill(pgn);
      await page.getByLabel("Analysis").selectOption("low");
      await button("Review").click();
    },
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
    type: async (move) => {
      await page.getByLabel("Type a move").fill(move);
      await page.keyboard.press("Enter");
    },
    /** Fills in the open dialog that starts a game. */
    begin: async ({ color = "White", fen = "" } = {}) => {
      await page.getByLabel(color, { exact: true }).click();
      await page.getByLabel("Starting position").fill(fen);
      await page.getByLabel("Skip its pauses").check();
      await button("Start the game").click();
      await page.locator(".table cg-board piece").first().waitFor();
    },
    start: async (order) => {
      const game = await (await page.request.post(`${url}api/games`, { data: { hurry: true, ...order } })).json();
      await page.goto(`${url}#/game/${game.id}`);
      await page.locator("cg-board piece").first().waitFor();
      return game;
    },
    downloaded: async (name) => {
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return readFileSync(await download.path(), "utf8");
    },
    drop: (...paths) =>
      page.evaluate(
        (files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        paths.map((path) => [path.split(/[/\\]/).at(-1), [...readFileSync(path)]]),
      ),
  };
}
