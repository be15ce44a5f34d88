// A static site as a plain web host has it, and the browsers that visit it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const PATH = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const BROWSERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: process.env.FOIBLE_TEST_CHROMIUM,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    }),
  // The stock Firefox, and not Playwright's own build.
  Firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: process.env.FOIBLE_TEST_FIREFOX }),
};

export const scratch = () => mkdtempSync(join(tmpdir(), "foible-"));

/** Runs `foible site` into the folder. */
export function writeSite(folder, home, ...packs) {
  const options = ["--out", folder, "--stockfish-from", process.env.FOIBLE_TEST_WEB_STOCKFISH];
  const env = { ...process.env, FOIBLE_HOME: home };
  execFileSync(process.env.FOIBLE_TEST_PROGRAM, ["site", ...packs, ...options], { env, stdio: "pipe" });
}

/** Serves a folder under a path, with no compression and no header but a file's type and date. */
export async function host(folder) {
  const site = { folder, sent: [], isOnline: true };
  const server = createServer((request, response) => {
    if (!site.isOnline) return request.destroy();
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(PATH.length) || "index.html";
    const file = pathname.startsWith(PATH) && statSync(join(site.folder, name), { throwIfNoEntry: false });
    if (!file) return response.writeHead(404).end();
    const date = file.mtime.toUTCString();
    if (request.headers["if-modified-since"] === date) return response.writeHead(304).end();
    site.sent.push({ name, bytes: file.size });
    response.writeHead(200, {
      "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      "Last-Modified": date,
    });
    response.end(readFileSync(join(site.folder, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${PATH}`, close });
}

/** Calls the routes of an open site, through a worker of its own. */
export async function routesOf(page) {
  await page.evaluate(async () => {
    const site = JSON.parse(document.getElementById("site").textContent);
    const script = (await fetch(site.worker)).body.pipeThrough(new DecompressionStream("gzip"));
    const worker = new Worker(URL.createObjectURL(await new Response(script).blob()));
    worker.postMessage({ start: site, base: new URL(".", location.href).href });
    let id = 0;
    window.route = (method, route, json) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data: { answer, crash } }) => {
          if (answer) resolve(new TextDecoder().decode(answer.body));
          if (crash) reject(new Error(crash));
        };
        const body = new TextEncoder().encode(json).buffer;
        worker.postMessage({ ask: { id: ++id, method, route, kind: "application/json", body } });
      });
  });
  return async (route, body) => {
    const request = [body ? "POST" : "GET", route, JSON.stringify(body) ?? ""];
    return JSON.parse(await page.evaluate((request) => window.route(...request), request));
  };
}
