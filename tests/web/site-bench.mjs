// Prints how much of each frame of the page thorp takes: its messages, and smoothing the bodies.
import { openSite, untilPlaying } from "./site-browser.mjs";

const WARM_UP_FRAMES = 30;
const FRAMES = 150;

async function measure(frames) {
  const { town } = window.game;
  const began = performance.now();
  town.takeBusyMilliseconds();
  for (let frame = 0; frame < frames; ++frame) await new Promise(requestAnimationFrame);
  const busy = town.takeBusyMilliseconds();
  return { each: busy / frames, frame: (performance.now() - began) / frames, people: town.clock.people, bodies: town.bodies().count };
}

const site = await openSite();
try {
  // Small, since WebGL runs in software here, and a slow frame gathers several ticks' messages.
  const page = await site.visit({ viewport: { width: 800, height: 300 }, deviceScaleFactor: 0.5 });
  await untilPlaying(page);
  await page.keyboard.press("Escape");
  await page.evaluate(measure, WARM_UP_FRAMES);
  const { each, frame, people, bodies } = await page.evaluate(measure, FRAMES);
  console.log(`thorp takes ${each.toFixed(3)} ms of a frame of ${frame.toFixed(1)} ms, with ${people} people and ${bodies} bodies`);
} finally {
  await site.close();
}
