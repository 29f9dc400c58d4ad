// "thorp": a town that runs in a worker, by the wall clock.
import { ThorpError, refuse } from "./error.js";
import { type Commands, type Questions, eventNumbers } from "./generated/api.js";
import { commands, questions } from "./generated/calls.js";
import { Link } from "./link.js";
import type { Frame } from "./messages.js";
import { Smoother } from "./smoother.js";
import type { Bodies, Clock, EventKind, Facts, LoadOptions, TownEvent, WorldOptions } from "./types.js";
import type { World } from "./world.js";

export { ThorpError, type Status } from "./error.js";
export { BodyFlag } from "./generated/api.js";
export type * from "./generated/api.js";
export type * from "./types.js";

const passedOn = ["step", "problems", "texts", "save", "takeRecording", "reload", "setLanguage"] as const;

type Promised<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...values: infer Values) => infer Result ? (...values: Values) => Promise<Result> : never;
};

/** Every command and question is a method, which gives a promise. Requests are taken in order. */
export type Town = TownCore & Promised<Commands & Questions & Pick<World, (typeof passedOn)[number]>>;

export interface TownOptions extends WorldOptions, LoadOptions {
  /** To begin at; 1 unless given. */
  speed?: number;
}

class TownCore {
  readonly #link: Link;
  readonly #smoother: Smoother;
  readonly #listeners = new Map<string, Set<(told: never) => void>>();
  #keys = new Map<number, string>();
  #clock: Clock;
  #facts: Facts;

  /** @internal */
  constructor(link: Link, first: Frame, facts: Facts) {
    this.#link = link;
    this.#clock = first.clock;
    this.#facts = facts;
    this.#smoother = new Smoother(first.bodies);
    this.#take(first);
    for (const name of [...Object.keys(commands), ...Object.keys(questions), ...passedOn]) {
      Object.assign(this, { [name]: (value: unknown) => link.request(name, value) });
    }
    link.onNotice = (notice) => {
      if (notice.type === "frame") {
        this.#take(notice.frame);
        notice.frame.events.forEach((event) => {
          this.#tell(event.kind, event);
          this.#tell("*", event);
        });
      }
    };
    link.onFailure = (error) => {
      if (!this.#listeners.get("failure")?.size) {
        console.error(error);
      }
      this.#tell("failure", error);
    };
  }

  get facts(): Facts {
    return this.#facts;
  }

  /** As of the latest tick. It never waits. */
  get clock(): Clock {
    return this.#clock;
  }

  /** For this frame, with positions and facings smoothed between ticks. It never waits, and is valid until the next call. */
  bodies(): Bodies {
    const now = performance.now();
    const bodies = this.#smoother.at(now);
    this.#link.busy += performance.now() - now;
    return bodies;
  }

  /** Of someone who has a body; otherwise undefined. It never waits. */
  keyOf(id: number): string | undefined {
    return this.#keys.get(id);
  }

  /** How many times faster than the wall clock it runs, up to 10,000. At 0 it still takes commands, and skips. */
  setSpeed(speed: number): void {
    if (!(speed >= 0 && speed <= 10000)) {
      refuse("the speed must be from 0 to 10000");
    }
    this.#link.request("setSpeed", speed).catch(() => undefined); // It fails only with the town, which says so.
  }

  /** "*" hears every event, and "failure" that the town has died, as for lack of memory. Call the result to stop. */
  on(kind: EventKind | "*", listener: (event: TownEvent) => void): () => void;
  on(kind: "failure", listener: (error: ThorpError) => void): () => void;
  on(kind: string, listener: (told: never) => void): () => void {
    if (!Object.hasOwn(eventNumbers, kind) && kind !== "*" && kind !== "failure") {
      refuse(`there is no event '${kind}'`);
    }
    const listeners = this.#listeners.get(kind) ?? new Set();
    this.#listeners.set(kind, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** The page's time that thorp has taken since this was last called, without that of your listeners. */
  takeBusyMilliseconds(): number {
    const { busy } = this.#link;
    this.#link.busy = 0;
    return busy;
  }

  /** Ends the worker, and frees all its memory. In Node, a program does not end until its towns are closed. */
  close(): void {
    this.#link.end(new ThorpError("the town has been closed", "ended"));
  }

  #take(frame: Frame): void {
    const now = performance.now();
    this.#clock = frame.clock;
    this.#facts = frame.facts ?? this.#facts;
    this.#smoother.aim(frame.bodies, now, frame.milliseconds);
    frame.newcomers.forEach(([id, key]) => this.#keys.set(id, key));
    if (this.#keys.size > frame.bodies.count) {
      this.#keys = new Map(Array.from(frame.bodies.ids, (id) => [id, this.#keys.get(id) ?? ""]));
    }
    this.#link.busy += performance.now() - now;
  }

  /** A listener that throws keeps no other from its events. */
  #tell(kind: string, told: TownEvent | ThorpError): void {
    for (const listener of [...(this.#listeners.get(kind) ?? [])]) {
      try {
        listener(told as never);
      } catch (thrown) {
        queueMicrotask(() => {
          throw thrown;
        });
      }
    }
  }
}

export async function openTown({ onProgress, ...options }: TownOptions = {}): Promise<Town> {
  const link = new Link();
  let town: Town | undefined;
  link.onNotice = (notice) => {
    if (notice.type === "progress") {
      onProgress?.(notice.share);
    } else if (notice.type === "frame" && notice.frame.facts) {
      town = new TownCore(link, notice.frame, notice.frame.facts) as Town;
    }
  };
  try {
    await link.request("open", options);
    onProgress?.(1);
    return town ?? refuse("the town did not open");
  } catch (thrown) {
    link.end(thrown as ThorpError);
    throw thrown;
  }
}

/** "birka", "station" or "starter"; "rules", which lies under every town; or "schema". */
export async function builtInFile(name: string): Promise<string> {
  const link = new Link();
  try {
    return (await link.request("builtInFile", name)) as string;
  } finally {
    link.end(new ThorpError("it is done", "ended"));
  }
}
