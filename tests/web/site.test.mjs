// Plays the town as a visitor would. The tests share one page and go in order. tests/web/site.sh runs them.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { openSite, untilPlaying } from "./site-browser.mjs";

const HOSTILE = "<img src=x onerror=alert(1)><b>Eve</b>";
const PHONE = { width: 375, height: 667 };
const MOST_TAB_PRESSES = 80;
const MOST_CLICKS = 200;
const MOST_HOURS_FOR_GOSSIP = 48;
const TABS = ["People", "Shops", "News", "Rule", "Stories", "Edit", "Files"];
const LDTK_LAYER = { __identifier: "Collisions", __type: "IntGrid", __gridSize: 16, __cWid: 40, __cHei: 40 };

let site;
let page;
let goodSave;

const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
const openTab = (name) => press(name, page.locator("#tabs"));
const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
/** Good news fades by itself, perhaps before a slow machine looks. */
const seeNotice = (hasText) => page.locator("#notice", { hasText }).waitFor({ state: "attached" });
const untilEvent = (wanted) =>
  page.waitForFunction((fields) => events.find((event) => Object.entries(fields).every(([name, value]) => event[name] === value)), wanted);
const day = () => page.evaluate(() => game.town.clock.day);
const asFile = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
const confrontation = () => page.getByRole("alertdialog", { name: /stops you/ }).last();

/** Someone who stays put beside the player, and a guard who looks on, so that no test depends on who passes by. */
function castNear([x, y]) {
  return `
[[person]]
key = "eve"
name = "${HOSTILE}"
money = 100
traits = ["talkative"]
systems = { deeds = true }
schedule = [{ from = "00:00", at = [${x + 1}, ${y}], facing = 3.14 }]

[[person]]
key = "onlooker"
tags = ["guard"]
systems = { deeds = true }
schedule = [{ from = "00:00", at = [${x}, ${y + 1}], facing = -1 }]
`;
}

/** WebGL runs in software here, and would take most of the time. The scene draws nothing while it has no width. */
function stopDrawing() {
  document.addEventListener("readystatechange", () => (document.querySelector("#scene").style.width = "0"), { once: true });
}

async function whileDrawing(work) {
  await page.locator("#scene").evaluate(async (canvas) => {
    canvas.style.width = "";
    await new Promise(requestAnimationFrame);
  });
  await work();
  await page.locator("#scene").evaluate((canvas) => (canvas.style.width = "0"));
}

const picture = (name) => whileDrawing(() => page.screenshot({ path: `pictures/${name}.png` }));

/** Presses Enter on a question, and waits for its answer to be shown. */
async function askByKeyboard(selector) {
  await see(selector);
  await tabTo(selector);
  await page.evaluate(() => (events.length = 0));
  await page.keyboard.press("Enter");
  const answer = await page.waitForFunction(() => events.find(({ kind, ticket }) => kind === "said" && ticket));
  const said = await answer.jsonValue();
  assert.notEqual(said.text, "");
  await see("#talk-line", said.text);
  return said;
}

async function edit(file, change) {
  await openTab("Edit");
  await page.selectOption("#edit-file", file);
  const text = change(await page.inputValue("#source"));
  await page.locator("#source").evaluate((area, value) => {
    area.value = value;
    area.dispatchEvent(new Event("input"));
  }, text);
  return text;
}

/** A skip may be over before its dialog could be seen, so this goes by the clock. */
async function skipBy(name) {
  const earlierEnd = await page.evaluate(() => game.town.clock.skipEnd);
  await press(name);
  await page.waitForFunction((end) => game.town.clock.skipEnd !== end && !document.querySelector("#skipping").open, earlierEnd);
}

async function tabTo(selector) {
  for (let presses = 0; presses < MOST_TAB_PRESSES; ++presses) {
    if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${selector}`);
}

async function drop(paths) {
  const files = await Promise.all(paths.map(async (path) => [basename(path), await readFile(join(process.env.MAPS, path), "utf8")]));
  await page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of dropped) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

before(async () => {
  site = await openSite();
  page = await site.visit({ viewport: { width: 960, height: 600 } }, stopDrawing);
});
after(() => site.close());

test("a first visit has a progress bar, and says what to try", async () => {
  await untilPlaying(page);
  await page.evaluate(() => {
    window.events = [];
    for (const kind of ["said", "deed"]) game.onEvent(kind, (event) => events.push(event));
  });
  assert.ok(await page.locator("#loading-progress").evaluate((bar) => bar.value > 0.5));
  await see("#welcome", "Some things to try");
  await page.keyboard.press("Enter");
  await see("#town-name", "Birka");
  assert.ok((await page.evaluate(() => game.town.clock.people)) > 700);
  await see("#people-list button", "Talk");
  await picture("people");
});

test("a mistake in the TOML is shown at its line, and a good edit reloads the town", async () => {
  const cast = castNear(await page.evaluate(() => game.scene.playerPosition()));
  const line = (await edit("jarl.toml", (text) => `${text}${cast}speeed = 2`)).split("\n").length;
  await see("#edit-problems button", new RegExp(`jarl.toml:${line}:.*speeed`));
  await page.click("#edit-problems button");
  assert.equal(await page.textContent("#line-mark"), String(line));
  assert.equal(await page.locator("#source").evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)), "speeed = 2");
  await picture("editor");
  await page.keyboard.press("Delete");
  await see("#edit-status", "Reloaded");
  await page.evaluate(() => game.town.findPerson({ key: "eve" }));
});

test("the keyboard alone finds someone, and asks them about anything", async () => {
  await tabTo("[aria-controls=people]");
  await page.keyboard.press("Enter");
  await tabTo("#people-search");
  await page.keyboard.insertText("<b>eve");
  await see("#people-title", "By that name");
  await tabTo("[data-key='talk eve']");
  await page.keyboard.press("Enter");
  await see("#talk-line", "“");
  assert.equal((await askByKeyboard("#talk-topics [data-key^=self]")).personKey, "eve");
  await tabTo("#talk-search");
  await page.keyboard.insertText("Ketil the");
  await see("#talk-topics button", "Where is Ketil the watchman?");
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText("bakehouse");
  assert.equal((await askByKeyboard("[data-key='way bakehouse']")).placeKey, "bakehouse");
  await picture("talk");
  await page.keyboard.press("Escape");
  assert.ok(await page.locator("#talk").isHidden());
  assert.equal(await page.evaluate(() => document.activeElement.dataset.key), "talk eve");
});

test("a name with markup in it stays text", async () => {
  await press(HOSTILE);
  await see("#person h2", HOSTILE);
  assert.equal(await page.locator("img, :not(#welcome *):is(b)").count(), 0);
});

test("a gift is noticed, and a theft brings a guard", async () => {
  await press("Talk", page.locator("#person"));
  await press("Give a gift");
  await see("#news-list", `made a gift to ${HOSTILE}`);
  await press("Snatch their purse");
  await confrontation().waitFor();
  await press("Let them", confrontation());
  await page.addLocatorHandler(confrontation(), () => press("Refuse", confrontation()), { noWaitAfter: true }); // Another guard may come.
  await untilEvent({ kind: "deed", text: "fine_thief", otherKey: "player" });
});

test("the news spreads, and it is shown who told whom", async () => {
  await openTab("News");
  await see("#news-count", /[1-9]\d* (people know|person knows)/);
  const isRetold = async () => (await page.evaluate(() => game.answers.incident(game.record.news[0]))).known_to.some(({ from }) => from);
  for (let hour = 0; hour < MOST_HOURS_FOR_GOSSIP && !(await isRetold()); ++hour) await skipBy("Let an hour pass");
  await see("#news-tellers", "was told by");
  await picture("news");
});

test("someone who is picked has reasons, a family tree and a story; and the town has stories", async () => {
  await page.evaluate(async () => {
    for (let number = 1; ; ++number) {
      const { key, state, spouses, entries } = await game.answers.biography(`citizen-${number}`);
      if (state === "here" && spouses.length > 0 && entries.length > 0) return game.scene.onPick(key);
    }
  });
  assert.match(await page.innerText("#person"), /Reasons\n.+Opinions\n.+Family\n.+spouse.+Story\n.+\./s);
  await picture("person");
  const kin = page.locator("#person .tree button").first();
  const name = await kin.textContent();
  await kin.click();
  await see("#person h2", name);
  await openTab("Stories");
  await see("#story-list article");
});

test("the jarl calls a feast, raises the tax and skips a day, and the town answers", async () => {
  await openTab("Rule");
  await press("Call a feast");
  await seeNotice("The feast is laid");
  await page.getByRole("slider", { name: "Tax" }).press("End");
  const firstDay = await day();
  await skipBy("Skip a day");
  await see("#ledger-title", "How the town answered");
  assert.ok((await day()) > firstDay);
  await see("#repute", /You are (hated|resented)/);
  await see("#ledger tr", /Treasury.*▲/);
  await picture("rule");
});

test("a year's skip shows its progress, and can be stopped", async () => {
  const firstDay = await day();
  await press("Skip a year");
  await page.waitForFunction(() => document.querySelector("#skip-progress").value > 0);
  await press("Stop here");
  await page.locator("#skipping").waitFor({ state: "hidden" });
  assert.ok((await day()) < firstDay + 365);
});

test("a reload keeps the town, the edits and the news", async () => {
  await edit("visitor.toml", (text) => `${text}[unfinished`);
  await see("#edit-status", "Not reloaded");
  const savedDay = await day();
  await openTab("Files");
  await press("Save now");
  await see("#saved[aria-busy=false]", "Saved in this browser");
  await page.reload();
  await untilPlaying(page);
  assert.ok(await page.locator("#welcome").isHidden());
  assert.ok((await day()) >= savedDay);
  assert.equal(await page.evaluate(() => game.town.variable({ key: "tax" })), 1);
  assert.equal(await page.evaluate(() => game.record.news.length), 2);
  assert.ok((await edit("jarl.toml", (text) => text)).includes(HOSTILE));
  await edit("visitor.toml", (text) => {
    assert.ok(text.endsWith("[unfinished"));
    return text.replace("[unfinished", "");
  });
  await see("#edit-status", "Reloaded");
});

test("a save downloads; a bad file gets a clear message, and nothing is lost", async () => {
  await openTab("Files");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download a save")]);
  goodSave = await readFile(await download.path());
  const badFiles = { "words.town": "This is no save.", "empty.town": "", "head.town": goodSave.subarray(0, 99), "cut.town": goodSave.subarray(0, -99) };
  for (const [name, contents] of Object.entries(badFiles)) {
    await page.setInputFiles("#save-file", asFile(name, contents));
    await seeNotice(new RegExp(`${name} could not be opened as a save, .+\\.\\s\\S`));
  }
  assert.equal(await page.evaluate(() => game.town.variable({ key: "tax" })), 1);
});

test("a dropped Tiled map, or a chosen LDtk map, becomes the town; a bad one does not", async () => {
  await page.setInputFiles("#map-files", asFile("torn.tmx", "<map"));
  await press("Use the map");
  await seeNotice(/That map could not be used.*torn\.tmx/s);
  await drop(["yard.tmx", "tiles/ground.tsx"]);
  await press("Use the map");
  await see("#town-name", "yard");
  assert.equal(await page.evaluate(() => game.town.canSee({ from: [1.5, 1.5], to: [5.5, 1.5] })), false, "the tileset makes a wall");
  const intGridCsv = Array.from({ length: 1600 }, (_, cell) => Number(cell % 40 === 20 && cell < 800));
  const levels = [{ identifier: "Field", pxWid: 640, pxHei: 640, layerInstances: [{ ...LDTK_LAYER, intGridCsv }] }];
  await page.setInputFiles("#map-files", asFile("meadow.ldtk", JSON.stringify({ jsonVersion: "1.5.3", defaultGridSize: 16, levels })));
  await press("Use the map");
  await see("#town-name", "meadow");
  assert.ok((await page.evaluate(() => game.town.clock.people)) > 1);
  await picture("map");
});

test("the downloaded save opens again, and so does the bare save inside it", async () => {
  const bare = goodSave.subarray(goodSave.indexOf("\n", goodSave.indexOf("\n") + 1) + 1);
  await page.setInputFiles("#save-file", asFile("bare.save", bare));
  await seeNotice("Opened bare.save");
  assert.ok(await page.isDisabled("#source"));
  await page.setInputFiles("#save-file", asFile("good.town", goodSave));
  await seeNotice("Opened good.town");
  assert.equal(await page.evaluate(() => game.town.variable({ key: "tax" })), 1);
  assert.equal(await page.evaluate(async () => (await game.answers.identify("eve")).name), HOSTILE);
});

test("starting afresh brings back Birka, where the player buys from a shop", async () => {
  await press("Start afresh");
  await press("Start afresh", page.getByRole("alertdialog"));
  await page.waitForFunction(() => game.record.news.length === 0);
  await untilPlaying(page);
  assert.ok(!(await page.evaluate(() => game.record.sources.files["jarl.toml"])).includes(HOSTILE));
  // Paused, so that the keeper stays at work and nobody else empties the shelf.
  await page.evaluate(async () => {
    game.town.setSpeed(0);
    while (!(await game.answers.shop("bakehouse")).is_serving) await game.town.step(60);
    await game.town.addStock({ place: "bakehouse", good: "bread", amount: 5 });
  });
  await openTab("Shops");
  await page.click("[data-key='bakehouse bread']");
  await see("#belongings", "1 bread");
  await page.evaluate(() => game.town.setSpeed(1));
});

test("keys walk the player", async () => {
  const start = await page.evaluate(() => game.scene.playerPosition());
  await tabTo("#scene");
  await page.keyboard.down("ArrowUp");
  await page.waitForFunction(([x, y]) => Math.hypot(game.scene.playerPosition()[0] - x, game.scene.playerPosition()[1] - y) > 0.5, start);
  await page.keyboard.up("ArrowUp");
});

test("a click in the crowd picks someone", async () => {
  // The person's page comes some time after the click, so the pick itself is what ends the clicking.
  await page.evaluate(() => {
    const { onPick } = game.scene;
    game.scene.onPick = (key) => onPick((window.picked = key));
  });
  await whileDrawing(async () => {
    const { width, height } = await page.locator("#scene").boundingBox();
    for (let click = 0; await page.evaluate(() => !window.picked); ++click) {
      assert.ok(click < MOST_CLICKS, "no click finds anyone");
      await page.mouse.click((width * (click % 20 + 0.5)) / 20, height * (0.42 + Math.floor(click / 20) * 0.03));
    }
  });
  await press("← Everyone");
});

test("every panel fits a phone", async () => {
  const overflowing = () =>
    [...document.querySelectorAll("body, #tabs, #panels > section, #talk, #sign, dialog")]
      .filter((box) => box.scrollWidth > box.clientWidth || box.getBoundingClientRect().right > innerWidth)
      .map((box) => box.id || box.tagName);
  await page.setViewportSize(PHONE);
  for (const name of TABS) {
    await openTab(name);
    assert.deepEqual(await page.evaluate(overflowing), [], name);
  }
  await openTab("People");
  await page.fill("#people-search", "Orm the watch");
  await page.locator("[data-key='talk orm']").waitFor();
  await picture("phone");
  await press("Talk to Orm the watchman");
  await see("#talk-topics button");
  assert.deepEqual(await page.evaluate(overflowing), []);
  await picture("phone-talk");
});

test("nothing was loaded from elsewhere, and nothing went wrong", async () => {
  assert.match(await page.getAttribute("meta[http-equiv=Content-Security-Policy]", "content"), /^default-src 'none'/);
  assert.deepEqual(site.faults, []);
});
