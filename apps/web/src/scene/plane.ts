// Geometry as seen from above.
import type { Outline, Point } from "./map";

export const TAU = Math.PI * 2;
/** Steps of this angle spread points evenly round a centre. */
export const GOLDEN_RADIANS = 2.39996;
export const ORIGIN: Point = [0, 0, 0];

export interface Bounds {
  west: number;
  south: number;
  east: number;
  north: number;
}

export function boundsOf(points: Outline): Bounds {
  const bounds = { west: Infinity, south: Infinity, east: -Infinity, north: -Infinity };
  for (const [x, y] of points.length > 0 ? points : [ORIGIN]) {
    bounds.west = Math.min(bounds.west, x);
    bounds.east = Math.max(bounds.east, x);
    bounds.south = Math.min(bounds.south, y);
    bounds.north = Math.max(bounds.north, y);
  }
  return bounds;
}

export function edgesOf(outline: Outline): [Point, Point][] {
  return outline.map((from, index) => [from, outline[(index + 1) % outline.length] ?? from]);
}

export function contains(outline: Outline, x: number, y: number): boolean {
  let inside = false;
  let last = outline[outline.length - 1] ?? ORIGIN;
  for (const next of outline) {
    const crosses = next[1] > y !== last[1] > y;
    if (crosses && x < next[0] + ((last[0] - next[0]) * (y - next[1])) / (last[1] - next[1])) inside = !inside;
    last = next;
  }
  return inside;
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function toward(from: Point, radians: number, metres: number): Point {
  return [from[0] + Math.cos(radians) * metres, from[1] + Math.sin(radians) * metres, from[2]];
}

export function between(from: Point, to: Point, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, from[2] + (to[2] - from[2]) * share];
}

export function middleOf(points: Outline): Point {
  return points.reduce((mean, point, index) => between(mean, point, 1 / (index + 1)), ORIGIN);
}

/** The shorter way from one facing to another, with its sign. */
export function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

export function rectangle(middle: Point, radians: number, length: number, width: number): Outline {
  const corner = (along: number, across: number): Point =>
    toward(toward(middle, radians, (along * length) / 2), radians + TAU / 4, (across * width) / 2);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

/** The share of a gap to close in one frame, so that easing does not depend on the frame rate. */
export function easing(perSecond: number, seconds: number): number {
  return 1 - Math.exp(-perSecond * seconds);
}
