import type { Outline, Point, TownMap } from "./map";
import { boundsOf, contains, GOLDEN_RADIANS, TAU, toward } from "./plane";

const CELL_METRES = 16;
const SEARCH_STEPS = 2000;
/** A shape that starts so far above someone's feet belongs to another storey. */
const HEADROOM_METRES = 1.5;

interface Patch {
  outline: Outline;
  isFloor: boolean;
  foot: number;
  /** What the camera has to clear. */
  height: number;
}

/**
 * Where someone can stand. thorp has the last word on that, but answers a tick late: with its own
 * copy, the page stops the player at a wall in the same frame.
 */
export class Terrain {
  private readonly cells = new Map<string, Patch[]>();

  constructor(map: TownMap) {
    for (const { kind, points } of map.shapes) {
      if (kind === "floor" || kind === "wall" || kind === "water") this.add(points, 0, kind === "floor");
    }
    for (const { building } of map.places) if (building) this.add(building, 0);
  }

  add(outline: Outline, height: number, isFloor = false): void {
    const { west, south, east, north } = boundsOf(outline);
    const patch = { outline, isFloor, height, foot: outline[0]?.[2] ?? 0 };
    for (let x = Math.floor(west / CELL_METRES); x * CELL_METRES <= east; x++) {
      for (let y = Math.floor(south / CELL_METRES); y * CELL_METRES <= north; y++) {
        const key = [x, y].join();
        const patches = this.cells.get(key) ?? [];
        patches.push(patch);
        this.cells.set(key, patches);
      }
    }
  }

  isOpen(at: Point): boolean {
    const here = this.patchesAt(at);
    return here.some((patch) => patch.isFloor) && here.every((patch) => patch.isFloor || Math.abs(patch.foot - at[2]) > HEADROOM_METRES);
  }

  hasRoom(at: Point, radius: number): boolean {
    return this.isOpen(at) && [0, 1, 2, 3, 4, 5, 6, 7].every((step) => this.isOpen(toward(at, (step * TAU) / 8, radius)));
  }

  isSolid(at: Point): boolean {
    return this.patchesAt(at).some((patch) => at[2] < patch.foot + patch.height);
  }

  /** Searches outwards in a spiral, to about 20 m. */
  roomNear(at: Point, radius: number): Point | undefined {
    for (let step = 0; step < SEARCH_STEPS; step++) {
      const tried = toward(at, step * GOLDEN_RADIANS, Math.sqrt(step) * 0.45);
      if (this.hasRoom(tried, radius)) return tried;
    }
    return undefined;
  }

  private patchesAt([x, y]: Point): Patch[] {
    const key = [Math.floor(x / CELL_METRES), Math.floor(y / CELL_METRES)].join();
    return (this.cells.get(key) ?? []).filter((patch) => contains(patch.outline, x, y));
  }
}
