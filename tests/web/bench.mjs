// A day of Birka in WebAssembly, beside the native command on one thread. The least of several turns each.
import { execFileSync } from "node:child_process";
import { load } from "thorp/direct";

const turns = 5;
const days = 20;
const thorp = await load();
const timed = (work) => {
  const began = performance.now();
  work();
  return performance.now() - began;
};
const native = (count) => timed(() => execFileSync(process.env.THORP_NATIVE, ["run", "birka", "--days", String(count), "--workers", "0", "--json"]));
const web = () => {
  const world = thorp.open({ town: "birka" });
  const milliseconds = timed(() => world.step(days * world.facts.day_seconds));
  world.close();
  return milliseconds;
};
const times = Array.from({ length: turns }, () => [native(days), native(0), web()]);
const [whole, loading, own] = [0, 1, 2].map((column) => Math.min(...times.map((row) => row[column])));
console.log(JSON.stringify({ native_ms: (whole - loading) / days, web_ms: own / days, ratio: own / (whole - loading) }));
