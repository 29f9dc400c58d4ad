// The installed package, in Node, beside the native command.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { BodyFlag, ThorpError, builtInFile, openTown } from "thorp";
import { load } from "thorp/direct";

const { THORP_NATIVE: native, THORP_ROOT: root, THORP_PACKAGE: tarball } = process.env;
const own = "node_modules/.bin/thorp";
const thorp = await load();
const yard = "[level]\nfloor = [[[0, 0], [40, 0], [40, 40], [0, 40]]]\n";
const inYard = (more = "") => ({ town: "yard.toml", files: { "yard.toml": `people = 0\n${yard}${more}` } });
const run = (command, ...words) => JSON.parse(execFileSync(command, ["run", ...words.map(String), "--json"]));
const next = (town, kind) => new Promise((resolve) => town.on(kind, resolve));

function failure(status, words) {
  return (error) => error instanceof ThorpError && error.status === status && error.message.includes(words);
}

test("it is small, and simulates as every other build does", () => {
  assert.ok(statSync(tarball).size < 2.5e6);
  thorp.selfTest();
});

test("the command has the native hashes, watched, unwatched and by tiles", () => {
  writeFileSync("tiles.toml", `people = 30\n${yard}[walking]\ndirections = 8\n`);
  for (const words of [["birka", "--days", 10], ["birka", "--seconds", 300, "--watch", "60,0,80", "--workers", 2],
    ["station", "--seconds", 200, "--watch", "0,0,200"], ["tiles.toml", "--seconds", 200, "--watch", "0,0,99"]]) {
    assert.equal(run(own, ...words).hash, run(native, ...words).hash, words.join(" "));
  }
});

test("saves cross over both ways, through the command and the library", () => {
  const then = run(native, "birka", "--days", 2, "--save", "native.save");
  const world = thorp.open({ save: readFileSync("native.save") });
  assert.equal(world.summary().hash, then.hash);
  world.step(world.facts.day_seconds);
  writeFileSync("web.save", world.save());
  const later = run(native, "birka", "--load", "native.save", "--days", 2).hash;
  assert.equal(run(native, "birka", "--load", "web.save", "--days", 1).hash, later);
  assert.equal(run(own, "birka", "--load", "native.save", "--days", 2, "--save", "command.save").hash, later);
  assert.equal(run(native, "birka", "--load", "command.save", "--seconds", 0).hash, later);
  world.close();
});

test("a designer makes, checks, runs and explains a town with the command", () => {
  execFileSync(own, ["new", "mill brook"]);
  assert.match(execFileSync(own, ["check", "mill brook/town.toml"]).toString(), /is sound/);
  run(own, "mill brook/town.toml", "--save", "mill.save");
  assert.match(execFileSync(own, ["explain", "mill.save", "baker"]).toString(), /Ada the baker/);
  writeFileSync("wrong.toml", `peple = 1\n${yard}`);
  const wrong = spawnSync(own, ["check", "wrong.toml"], { encoding: "utf8" });
  assert.deepEqual([wrong.status, /wrong.toml:1: .*people/.test(wrong.stderr)], [2, true]);
  assert.equal(spawnSync(own, ["run", "birka", "--days", "10"], { encoding: "utf8" }).stderr, "", "a pipe gets no progress bar");
  assert.match(spawnSync(own, ["host", "birka"], { encoding: "utf8" }).stderr, /only the native/);
  assert.equal(execFileSync(own, ["schema"]).toString(), thorp.builtInFile("schema"));
});

test("the importers read a map with its tileset, and a 3D scene", () => {
  const folder = `${root}/tests/godot/project/maps`;
  const files = { "a/yard.tmx": readFileSync(`${folder}/yard.tmx`), "./a/tiles/ground.tsx": readFileSync(`${folder}/tiles/ground.tsx`) };
  const world = thorp.open({ town: "a/yard.tmx", files, people: 5 });
  world.step(100);
  assert.equal(world.summary().hash, run(native, `${folder}/yard.tmx`, "--people", 5, "--seconds", 100).hash);
  const floor = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n";
  assert.ok(thorp.open({ town: "floor.obj", files: { "floor.obj": floor } }).facts.walkable_m2 > 300);
});

test("every sort of field and answer crosses", () => {
  const world = thorp.open({ ...inYard('[[place]]\nkey = "well"\nat = [30, 30]\n'), records: true });
  world.observe({ key: "camera", position: [0, 0], radius: 99 });
  world.addPerson({ key: "åsa", name: "Åsa", position: { at: [5, 5], zone: "town" }, held: true, tags: ["a", "b"], number: -7 });
  world.addPerson({ key: "bo", position: new Float32Array([6, 9, 0]), avatar: true });
  world.block({ key: "cart", points: [[10, 0], [11, 0], [11, 20], [10, 20]] });
  world.addThing({ key: "door", kind: "push_door", position: [20, 30], spanEnd: [20, 31] });
  world.setSystem({ system: "needs", isOn: false });
  const ticket = world.order({ who: ["åsa"], kind: "go", goal: [15, 5], run: true });
  world.step(40);
  const done = world.takeEvents().find((event) => event.ticket === ticket);
  assert.deepEqual([done.kind, done.personKey, done.personNumber], ["order_done", "åsa", -7]);
  const where = world.where({ who: "åsa" });
  assert.deepEqual([Math.round(where.at[0]), where.zone, where.detail, where.place], [15, "town", 2, -1]);
  assert.deepEqual(world.peopleTagged({ tag: "b" }), [done.person]);
  assert.deepEqual(world.peopleAt({ place: "well" }), []);
  assert.ok(world.findRoute({ from: [5, 5], to: [15, 5] }).length > 30 && world.canSee({ from: [5, 5], to: [6, 6] }));
  assert.equal(typeof world.opinion({ who: done.person, of: "bo" }), "number");
  assert.deepEqual(world.census({ most: 9 }).lines.map((line) => line.name), ["Åsa"]);
  const bodies = world.bodies();
  const row = bodies.ids.indexOf(world.findPerson({ key: "bo" }));
  assert.deepEqual([bodies.count, bodies.flags[row] & BodyFlag.avatar, bodies.positions[row * 3 + 1], bodies.carries[row]], [2, BodyFlag.avatar, 9, -1]);
  writeFileSync("web.replay", world.takeRecording());
  assert.equal(JSON.parse(execFileSync(native, ["replay", "web.replay", "--json"])).hash, world.summary().hash);
});

test("errors are exceptions that name the cause, and the town goes on", () => {
  assert.throws(() => thorp.open(inYard("[walkng]\n")), (error) => error.file === "yard.toml" && error.line === 4);
  assert.throws(() => thorp.open({ town: "gone.toml" }), failure("not_found", "gone.toml"));
  assert.throws(() => thorp.open({ save: new Uint8Array(99) }), failure("bad_input", "save"));
  assert.throws(() => thorp.open({ peple: 1 }), failure("bad_argument", "'peple' is none of"));
  const world = thorp.open({ town: "starter" });
  const hash = world.summary().hash;
  assert.throws(() => world.order({ who: "baker", kind: "toString" }), failure("bad_argument", "'kind' must be one of"));
  assert.throws(() => world.observe({ key: "a", position: [NaN, 0], radius: 1 }), failure("bad_argument", "nan"));
  assert.throws(() => world.life({ who: "nobody" }), failure("not_found", "nobody"));
  assert.throws(() => world.reload(inYard("[walkng]\n")), failure("bad_input", "walkng"));
  assert.equal(world.summary().hash, hash);
  world.close();
  assert.throws(() => world.summary(), failure("bad_argument", "closed"));
});

test("every method takes any nonsense with a ThorpError or an answer", () => {
  const world = thorp.open({ town: "starter" });
  const values = [null, true, -1, 0.5, 1e30, NaN, "", "baker", [], [1], [1, 2], [[1, 2]], ["baker"], {}, { at: 1 }, 5n];
  let seed = 1;
  const any = () => values[(seed = (seed * 48271) % 2147483647) % values.length];
  let answered = 0;
  for (const method of Object.keys(world).filter((name) => !name.startsWith("skip"))) {
    let names = [];
    assert.throws(() => world[method]({ "?": 1 }), (error) => {
      names = error.message.split("none of: ")[1].split(", ").filter(Boolean);
      return true;
    });
    for (let round = 0; round < 60; ++round) {
      try {
        world[method](Object.fromEntries(names.map((name) => [name, any()])));
        ++answered;
      } catch (error) {
        assert.ok(error instanceof ThorpError && error.status !== "failed", `${method}: ${error.stack}`);
      }
    }
  }
  assert.ok(answered > 500);
  world.step(1);
});

test("running out of memory is an exception, after which a smaller town opens", async () => {
  const small = await load({ memoryMegabytes: 48 });
  assert.throws(() => small.open({ town: "birka", people: 500000 }), failure("out_of_memory", "memory"));
  small.open({ town: "starter" }).step(100);
  await assert.rejects(openTown({ people: 500000, memoryMegabytes: 48 }), failure("out_of_memory", "memory"));
});

test("a town in a worker runs by itself, skips, reloads and ends", async (context) => {
  const text = await builtInFile("starter");
  const town = await openTown({ town: "starter", speed: 20 });
  context.after(() => town.close());
  const shown = next(town, "shown");
  await town.observe({ key: "camera", position: [30, 25], radius: 99 });
  const { person, personKey } = await shown;
  assert.ok(town.bodies().ids.includes(person) && town.keyOf(person) === personKey);
  town.setSpeed(0);
  await town.skip({ seconds: 2 * town.facts.day_seconds });
  while (town.clock.day < 2 || town.clock.skipping) {
    await town.summary();
  }
  await town.reload({ town: "a.toml", files: { "a.toml": text.replace("Ada the baker", "Eda").replace("Millbrook", "Weir") } });
  assert.deepEqual([town.facts.name, (await town.identify({ who: "baker" })).name], ["Weir", "Eda"]);
  await assert.rejects(town.life({ who: () => 1 }), failure("bad_argument", "plain data"));
  town.close();
  await assert.rejects(town.summary(), failure("ended", "closed"));
});

test("the manual's example runs", () => {
  writeFileSync("manual.mjs", readFileSync(`${root}/docs/web.md`, "utf8").split("```js")[1].split("```")[0]);
  assert.match(execFileSync(process.execPath, ["manual.mjs"], { encoding: "utf8" }), /\d\d people are near\. \S.* is at -?\d/);
});
