// Serves ./dist as a plain static host would, and opens it in Chromium.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

/** Not the root, so that a path which is not relative fails. */
const FOLDER = "/some/folder/";
/** Only a fault should ever use this up, even on a loaded machine. */
const PATIENCE_MILLISECONDS = 240_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

async function answer(request, response, missing) {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  const file = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "nothing";
  const body = await readFile(join("dist", file)).catch(() => undefined);
  if (!body) missing.push(pathname);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
}

/** `faults` gathers uncaught errors, the console's errors, missing files, and requests to any other origin. */
export async function openSite() {
  const faults = [];
  const server = createServer((request, response) => answer(request, response, faults));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: SOFTWARE_WEBGL });

  async function visit(options, prepare) {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(Number(process.env.PATIENCE_MILLISECONDS ?? PATIENCE_MILLISECONDS));
    context.on("request", (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
    if (prepare) await context.addInitScript(prepare);
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(origin + FOLDER, { waitUntil: "commit" });
    return page;
  }

  async function close() {
    await browser.close();
    server.closeAllConnections();
    server.close();
  }

  return { faults, visit, close };
}

export const untilPlaying = (page) => page.waitForFunction(() => window.game && document.querySelector("#loading").hidden);
