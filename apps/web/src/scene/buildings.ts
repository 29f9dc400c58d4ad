// Houses, ships, jetties and walls, each made to fit an outline of the map.
import type { Dice } from "./dice";
import type { Outline, Place, Point } from "./map";
import type { Mesher } from "./mesher";
import { CLOTHS, PAINT, THATCHES } from "./palette";
import { bearing, between, distance, edgesOf, middleOf, ORIGIN, rectangle, TAU, toward } from "./plane";
import { barrel } from "./props";

const EAVES_METRES = 2.3;
const HALL_EAVES_METRES = 3.5;
const OVERHANG_METRES = 0.45;
const MOST_ROOF_METRES = 4.2;
const THATCH_ROWS = 5;
const STUD_METRES = 1.5;
const PLANK_METRES = 0.45;
const STAKE_METRES = 0.6;
const SAIL_STRIPES = 7;
const SAIL_ROWS = 4;

/** A box whose length runs along `radians`. */
interface Frame {
  middle: Point;
  radians: number;
  length: number;
  width: number;
}

function frameOf(outline: Outline): Frame {
  const [from, to] = edgesOf(outline).reduce((best, edge) => (distance(...edge) > distance(...best) ? edge : best));
  const radians = bearing(from, to);
  const middle = middleOf(outline);
  const span = (way: number): number => 2 * Math.max(...outline.map((at) => distance(middle, at) * Math.cos(bearing(middle, at) - way)));
  return { middle, radians, length: span(radians), width: span(radians + TAU / 4) };
}

/** Whether a ridged roof would fit it. */
export function isOblong(outline: Outline): boolean {
  const [first, second, third, fourth] = outline;
  if (!first || !second || !third || !fourth || outline.length > 4) return false;
  return Math.abs(distance(first, third) - distance(second, fourth)) < 0.6;
}

function roof(mesher: Mesher, dice: Dice, { length, width }: Frame, eaves: number, rise: number, colour: number): void {
  const end = length / 2 + OVERHANG_METRES;
  const ridge = eaves + rise;
  for (const side of [-1, 1]) {
    const foot: Point = [0, side * (width / 2 + OVERHANG_METRES), eaves - (rise * OVERHANG_METRES * 2) / width + 0.1];
    const on = (x: number, share: number, lift: number): Point => [x, foot[1] * (1 - share), foot[2] + (ridge + 0.1 - foot[2]) * share + lift];
    const bundles = Math.ceil(length / 1.6);
    for (let row = 0; row < THATCH_ROWS; row++) {
      const [low, high] = [row / THATCH_ROWS, (row + 1) / THATCH_ROWS];
      for (let bundle = 0; bundle < bundles; bundle++) {
        const [left, right] = [end * ((2 * bundle) / bundles - 1), end * ((2 * (bundle + 1)) / bundles - 1)];
        mesher.paint(colour, dice.between(0.88, 1.08)).face(on(left, low, 0.13), on(right, low, 0.13), on(right, high, 0), on(left, high, 0));
      }
      mesher.paint(colour, 0.55).face(on(-end, low, 0.13), on(end, low, 0.13), on(end, low, -0.03), on(-end, low, -0.03));
    }
    for (const x of [-end, end]) mesher.paint(PAINT.beam).pole(on(x, 0, 0.05), on(x, 1.2, 0.05), 0.17);
  }
  mesher.paint(PAINT.beam).pole([-end, 0, ridge + 0.12], [end, 0, ridge + 0.12], 0.2);
}

function studs(mesher: Mesher, outline: Outline, height: number): void {
  mesher.paint(PAINT.beam);
  for (const [from, to] of edgesOf(outline)) {
    const count = Math.ceil(distance(from, to) / STUD_METRES);
    for (let stud = 0; stud < count; stud++) {
      const [x, y, z] = between(from, to, stud / count);
      mesher.pole([x, y, z], [x, y, z + height], 0.14);
    }
    mesher.pole([from[0], from[1], from[2] + height], [to[0], to[1], to[2] + height], 0.14);
  }
}

/** Puts a door in the wall nearest to where people go in, and gives the doorstep. */
function door(mesher: Mesher, lit: Mesher, dice: Dice, place: Place, outline: Outline): Point {
  const gap = (edge: [Point, Point]): number => distance(between(...edge, 0.5), place.at);
  const wall = edgesOf(outline).reduce((best, edge) => (gap(edge) < gap(best) ? edge : best));
  const at = between(...wall, 0.5);
  const across = bearing(...wall) + TAU / 4;
  const outward = Math.cos(across - bearing(middleOf(outline), at)) > 0 ? across : across + TAU / 2;
  mesher.place(at, outward).paint(PAINT.plank).box(ORIGIN, [0.24, 1.25, 1.95]).paint(PAINT.doorway).box(ORIGIN, [0.28, 0.95, 1.8]);
  mesher.paint(PAINT.stone).box([0.3, 0, 0], [0.5, 1.2, 0.08]);
  if (dice.chance(0.5)) barrel(mesher, [0.4, -1.3, 0]);
  if (dice.chance(0.4)) mesher.paint(dice.pick(CLOTHS)).turned([0.12, 1.3, 1.35], [[-0.33, 0.12], [-0.14, 0.33], [0.14, 0.33], [0.33, 0.12]], 6, 0.15);
  if (place.state !== "abandoned") lit.place(at, outward).paint(PAINT.flame, 0.8).box([0, 0, 0.08], [0.32, 0.85, 1.66]);
  return toward(at, outward, 0.8);
}

/** Gives its height, and its doorstep if it has one yet. */
export function house(mesher: Mesher, lit: Mesher, dice: Dice, place: Place, outline: Outline): { height: number; doorstep?: Point } {
  const eaves = place.kind === "hall" ? HALL_EAVES_METRES : EAVES_METRES;
  studs(mesher.place(ORIGIN), outline, eaves);
  if (place.state === "rising") return { height: eaves };
  const wall = dice.pick([PAINT.daub, PAINT.timber, PAINT.plank]);
  const cover = place.kind === "hall" || place.kind === "tavern" ? PAINT.shingle : dice.pick(THATCHES);
  const frame = frameOf(outline);
  const rise = Math.min(frame.width * 0.5, MOST_ROOF_METRES);
  mesher.paint(wall).prism(outline, eaves);
  if (isOblong(outline)) {
    mesher.place(frame.middle, frame.radians);
    for (const x of [-frame.length / 2, frame.length / 2]) {
      mesher.paint(wall, 0.85).face([x, -frame.width / 2, eaves], [x, frame.width / 2, eaves], [x, 0, eaves + rise]);
      mesher.paint(PAINT.beam).pole([x, 0, eaves], [x, 0, eaves + rise], 0.14);
    }
    roof(mesher, dice, frame, eaves, rise, place.state === "abandoned" ? PAINT.beam : cover);
  } else {
    const peak: Point = [frame.middle[0], frame.middle[1], frame.middle[2] + eaves + rise];
    mesher.paint(cover).band(outline.map(([x, y, z]) => [x, y, z + eaves]), outline.map(() => peak));
  }
  return { height: eaves + rise, doorstep: door(mesher, lit, dice, place, outline) };
}

function sail(mesher: Mesher, cloth: number, width: number, top: number): void {
  // The yard is braced round, so that the sail shows both from the shore and from alongside.
  const on = (stripe: number, row: number): Point => {
    const [across, down] = [stripe / SAIL_STRIPES - 0.5, row / SAIL_ROWS];
    const belly = Math.sin(down * 2.6) * (0.9 - across * across * 2);
    return [0.2 + belly + across * width * 0.35, across * width, top - down * top * 0.6];
  };
  for (let stripe = 0; stripe < SAIL_STRIPES; stripe++) {
    mesher.paint(stripe % 2 === 0 ? cloth : PAINT.linen, 1.2);
    for (let row = 0; row < SAIL_ROWS; row++) mesher.face(on(stripe, row), on(stripe + 1, row), on(stripe + 1, row + 1), on(stripe, row + 1));
  }
  mesher.paint(PAINT.beam).pole(on(-0.4, 0), on(SAIL_STRIPES + 0.4, 0), 0.14).pole(ORIGIN, [0, 0, top + 1], 0.2);
}

export function ship(mesher: Mesher, dice: Dice, outline: Outline): void {
  const bow = outline[0] ?? ORIGIN;
  const stern = outline[outline.length >> 1] ?? ORIGIN;
  const half = distance(bow, stern) / 2;
  const strake = (share: number): Point[] =>
    Array.from({ length: 16 }, (_, index) => {
      const [along, across] = [Math.cos((index * TAU) / 16), Math.sin((index * TAU) / 16)];
      return [along * half * (0.8 + share * 0.2), across * Math.abs(across) ** 0.4 * half * (0.15 + share * 0.1), share * (0.95 + along ** 6 * 1.1)];
    });
  mesher.place(between(bow, stern, 0.5), bearing(stern, bow));
  for (const row of [0, 1, 2]) mesher.paint(PAINT.timber, 0.55 + row * 0.2).band(strake(row / 3), strake((row + 1) / 3));
  mesher.paint(PAINT.plank).face(...strake(0.3));
  for (const side of [-1, 1]) {
    const neck: Point = [side * (half + 0.3), 0, 3.1];
    mesher.paint(PAINT.beam).pole([side * half * 0.95, 0, 1.4], neck, 0.26).pole(neck, [side * (half + 0.9), 0, 3], 0.3);
    mesher.pole([side * half, 0, 2], [0, 0, half * 1.15], 0.035);
    for (let shield = -3; shield <= 3; shield++) {
      const at: Point = [shield * half * 0.12, side * half * (0.255 - shield * shield * 0.003), 0.9];
      mesher.paint(dice.pick(CLOTHS)).face(...[0, 1, 2, 3, 4, 5, 6, 7].map((k): Point => [at[0] + Math.cos((k * TAU) / 8) * 0.36, at[1], at[2] + Math.sin((k * TAU) / 8) * 0.36]));
    }
  }
  sail(mesher, dice.pick([CLOTHS[0], CLOTHS[1]]), half * 0.8, half * 1.1);
}

export function jetty(mesher: Mesher, dice: Dice, outline: Outline): void {
  const { middle, radians, length, width } = frameOf(outline);
  mesher.place(middle, radians);
  for (let plank = 0; plank * PLANK_METRES < length; plank++) {
    const x = (plank + 0.5) * PLANK_METRES - length / 2;
    mesher.paint(PAINT.plank, dice.between(0.75, 1.1)).face(...rectangle([x, 0, 0.03], 0, PLANK_METRES - 0.03, width + 0.3));
    for (const y of plank % 7 === 0 ? [-width / 2, width / 2] : []) mesher.paint(PAINT.beam).turned([x, y, 0], [[0, 0.13], [0.75, 0.12]], 5);
  }
}

export function fence(mesher: Mesher, from: Point, to: Point): void {
  const up = ([x, y, z]: Point, metres: number): Point => [x, y, z + metres];
  mesher.place(ORIGIN).paint(PAINT.beam).pole(from, up(from, 1.05), 0.12).paint(PAINT.plank);
  for (const metres of [0.45, 0.85]) mesher.pole(up(from, metres), up(to, metres), 0.07);
}

/** Sharpened stakes along one stretch of a rampart. */
export function palisade(mesher: Mesher, dice: Dice, from: Point, to: Point): void {
  const count = Math.ceil(distance(from, to) / STAKE_METRES);
  mesher.place(ORIGIN);
  for (let stake = 0; stake < count; stake++) {
    const height = dice.between(2.9, 3.4);
    mesher.paint(PAINT.timber, dice.between(0.6, 1.05)).turned(between(from, to, stake / count), [[0, 0.38], [height, 0.34], [height + 0.6, 0]], 4);
  }
}
