// Runs a world by the wall clock, in the worker.
import { asThorpError, refuse } from "./error.js";
import type { Notice } from "./messages.js";
import type { Facts } from "./types.js";
import type { World } from "./world.js";

const fastestSpeed = 10000;
/** A town that falls further behind the wall clock lets the rest go. */
const mostLagMilliseconds = 400;
const shortestRestMilliseconds = 16;
/** After working so long, it lets the page's messages in. */
const longestTurnMilliseconds = 40;
const skipPieceSeconds = 20;

export type Post = (notice: Notice, transfer?: Transferable[]) => void;

export class Runner {
  readonly #world: World;
  readonly #post: Post;
  #speed = 0;
  #owedSeconds = 0;
  #lastTurn = performance.now();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #known = new Set<number>();
  #toldFacts: Facts | undefined;

  constructor(world: World, post: Post) {
    this.#world = world;
    this.#post = post;
  }

  setSpeed(speed: unknown): void {
    if (typeof speed !== "number" || !(speed >= 0 && speed <= fastestSpeed)) {
      refuse(`the speed must be from 0 to ${String(fastestSpeed)}`);
    }
    this.#speed = speed;
    this.#lastTurn = performance.now();
    this.wake();
  }

  /** So that a paused town still takes its commands. */
  wake(milliseconds = 0): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      try {
        this.#turn();
      } catch (thrown) {
        const { message, status } = asThorpError(thrown);
        this.#post({ type: "failure", fault: { message, status } });
      }
    }, milliseconds);
  }

  tell(milliseconds = 0): void {
    const world = this.#world;
    const bodies = world.bodies();
    const events = world.takeEvents();
    const facts = world.facts === this.#toldFacts ? undefined : world.facts;
    const known = facts ? new Set<number>() : this.#known;
    const newcomers = Array.from(bodies.ids)
      .filter((id) => !known.has(id))
      .map((id): [number, string] => [id, (world.identify({ who: id }) as { key: string }).key]);
    this.#known = new Set(bodies.ids);
    this.#toldFacts = world.facts;
    const transfer = Object.values(bodies).flatMap((column) => (ArrayBuffer.isView(column) ? [column.buffer] : []));
    this.#post({ type: "frame", frame: { clock: world.clock, bodies, events, newcomers, facts, milliseconds } }, transfer);
  }

  #turn(): void {
    const began = performance.now();
    this.#owedSeconds += (Math.min(began - this.#lastTurn, mostLagMilliseconds) / 1000) * this.#speed;
    this.#lastTurn = began;
    this.#world.step(0);
    let clock = this.#world.clock;
    while ((clock.skipping || this.#owedSeconds > 0) && performance.now() - began < longestTurnMilliseconds) {
      const before = clock;
      const piece = before.skipping ? Math.min(skipPieceSeconds, before.skipEnd - before.seconds) : 0;
      this.#world.step(Math.max(piece, before.tickSeconds));
      clock = this.#world.clock;
      this.#owedSeconds = before.skipping ? 0 : this.#owedSeconds - (clock.seconds - before.seconds);
    }
    this.#owedSeconds = Math.min(this.#owedSeconds, (mostLagMilliseconds / 1000) * this.#speed);
    if (!clock.skipping && this.#speed === 0) {
      this.tell();
      return;
    }
    const rest = clock.skipping || this.#owedSeconds > 0 ? 0 : Math.max(shortestRestMilliseconds, (-this.#owedSeconds * 1000) / this.#speed + 1);
    this.tell(clock.skipping ? 0 : Math.max(rest, (clock.tickSeconds * 1000) / this.#speed));
    this.wake(Math.min(rest, mostLagMilliseconds));
  }
}
