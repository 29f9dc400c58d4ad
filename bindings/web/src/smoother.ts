import { BodyFlag } from "./generated/api.js";
import type { Bodies } from "./types.js";

/** A body takes this much longer than a tick to get there, so that a tick that is late shows no halt. */
const tickSlack = 1.25;

function turnBetween(from: number, to: number): number {
  return to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));
}

/** Moves bodies from where they were drawn to where the latest tick has them. */
export class Smoother {
  #target: Bodies;
  #shown: Bodies;
  #fromPositions: Float32Array;
  #fromFacings: Float32Array;
  #began = 0;
  #milliseconds = 0;

  constructor(first: Bodies) {
    this.#target = this.#shown = first;
    this.#fromPositions = first.positions;
    this.#fromFacings = first.facings;
  }

  /** They are to be there in so many milliseconds. */
  aim(bodies: Bodies, now: number, milliseconds: number): void {
    const before = this.at(now);
    const rows = new Map<number, number>();
    before.ids.forEach((id, row) => rows.set(id, row));
    this.#fromPositions = bodies.positions.slice();
    this.#fromFacings = bodies.facings.slice();
    bodies.ids.forEach((id, index) => {
      const row = rows.get(id);
      if (row !== undefined && ((bodies.flags[index] ?? 0) & BodyFlag.jumped) === 0 && before.zones[row] === bodies.zones[index]) {
        for (let axis = 0; axis < 3; ++axis) {
          this.#fromPositions[index * 3 + axis] = before.positions[row * 3 + axis] ?? 0;
        }
        this.#fromFacings[index] = before.facings[row] ?? 0;
      }
    });
    this.#target = bodies;
    this.#shown = { ...bodies, positions: bodies.positions.slice(), facings: bodies.facings.slice() };
    this.#began = now;
    this.#milliseconds = milliseconds * tickSlack;
  }

  at(now: number): Bodies {
    const share = this.#milliseconds > 0 ? Math.min(1, (now - this.#began) / this.#milliseconds) : 1;
    const { positions, facings } = this.#shown;
    for (let index = 0; index < positions.length; ++index) {
      const from = this.#fromPositions[index] ?? 0;
      positions[index] = from + ((this.#target.positions[index] ?? 0) - from) * share;
    }
    for (let index = 0; index < facings.length; ++index) {
      const from = this.#fromFacings[index] ?? 0;
      facings[index] = turnBetween(0, from + turnBetween(from, this.#target.facings[index] ?? 0) * share);
    }
    return this.#shown;
  }
}
