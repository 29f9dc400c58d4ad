// What the page and its worker say to each other.
import type { Status } from "./error.js";
import type { Bodies, Clock, Facts, TownEvent } from "./types.js";

export interface Request {
  id: number;
  method: string;
  value: unknown;
}

/** The town after some ticks. */
export interface Frame {
  clock: Clock;
  bodies: Bodies;
  events: TownEvent[];
  /** The keys of those who had no body in the last frame, by id. */
  newcomers: [number, string][];
  /** If they have changed. */
  facts: Facts | undefined;
  /** Of the wall clock, until the next frame is due; 0 if none is. */
  milliseconds: number;
}

export interface Fault {
  message: string;
  status: Status;
}

export type Notice =
  | { type: "reply"; id: number; value?: unknown; fault?: Fault }
  | { type: "progress"; share: number }
  | { type: "frame"; frame: Frame }
  | { type: "failure"; fault: Fault };
