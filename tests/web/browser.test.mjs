// The package in Chromium: with no bundler, and in the two examples. The server sends no special headers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const types = { ".html": "text/html", ".js": "text/javascript" };
const server = createServer((request, response) => {
  const path = `.${new URL(request.url, "http://127.0.0.1").pathname}`;
  (path === "./bare.html" ? Promise.resolve('<link rel="icon" href="data:,">') : readFile(path)).then(
    (contents) => response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(contents),
    () => response.writeHead(404).end(),
  );
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  server.close();
});

async function open(context, path) {
  const page = await browser.newPage({ viewport: { width: 640, height: 420 } });
  const errors = [];
  page.setDefaultTimeout(180000);
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    if (process.env.THORP_PICTURES) {
      await page.screenshot({ path: `${process.env.THORP_PICTURES}/${path.replaceAll("/", "-")}.png` });
    }
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
  return page;
}

test("with no bundler it has the native hash, and the page outlives a lack of memory", async (context) => {
  const page = await open(context, "bare.html");
  const found = await page.evaluate(async () => {
    const { openTown } = await import("/node_modules/thorp/dist/index.js");
    const refusal = await openTown({ people: 500000, memoryMegabytes: 48 }).catch((error) => error.status);
    const town = await openTown({ speed: 0 });
    await town.step(town.facts.day_seconds);
    return [refusal, (await town.summary()).hash, crossOriginIsolated];
  });
  const { hash } = JSON.parse(execFileSync(process.env.THORP_NATIVE, ["run", "birka", "--json"]));
  assert.deepEqual(found, ["out_of_memory", hash, false]);
});

test("people walk on Phaser's map", async (context) => {
  const page = await open(context, "dist/phaser/index.html");
  await page.waitForFunction(() => parseInt(document.title) > 2);
  const first = await page.evaluate(() => document.querySelector("canvas").toDataURL());
  await page.waitForFunction((before) => document.querySelector("canvas").toDataURL() !== before, first, { polling: 200 });
});

test("an ink story tells the town's answers", async (context) => {
  const page = await open(context, "dist/ink/index.html");
  await page.getByText("Ask who she is").click();
  await page.getByText("Ask for a loaf").click();
  await page.getByText("Leave").click();
  const text = await page.innerText("body");
  assert.match(text, /"[^"]*Ada[^"]*"/);
  assert.match(text, /hardly knows you/);
  assert.doesNotMatch(text, /""/);
});
