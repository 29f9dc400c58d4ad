// Small models, in metres, each standing on the mesher's origin.
import type { Dice } from "./dice";
import type { Point } from "./map";
import type { Mesher } from "./mesher";
import { CLOTHS, FLOWERS, PAINT, WARES } from "./palette";
import { ORIGIN, toward } from "./plane";

export const TORCH_METRES = 2.3;
const AWNING_STRIPES = 8;

export function barrel(mesher: Mesher, at: Point): void {
  mesher.paint(PAINT.timber).turned(at, [[0, 0.24], [0.4, 0.31], [0.8, 0.24]], 7);
  mesher.paint(PAINT.beam).turned(at, [[0.54, 0.3], [0.61, 0.29]], 7);
}

export function table(mesher: Mesher, [length, width, height]: Point): void {
  mesher.paint(PAINT.plank).box([0, 0, height - 0.07], [length, width, 0.07]);
  for (const side of [-1, 1]) mesher.paint(PAINT.beam).box([0, side * width * 0.4, 0], [length * 0.8, 0.08, height - 0.07]);
}

/** Its customers stand towards +x. */
export function stall(mesher: Mesher, dice: Dice): void {
  const cloth = dice.pick(CLOTHS);
  table(mesher, [0.9, 2.3, 0.85]);
  for (const y of [-1.25, 1.25]) mesher.paint(PAINT.beam).pole([0.6, y, 0], [0.6, y, 2.18], 0.08).pole([-0.7, y, 0], [-0.7, y, 2.63], 0.08);
  for (let stripe = 0; stripe < AWNING_STRIPES; stripe++) {
    const left = -1.4 + stripe * 0.35;
    const right = left + 0.35;
    mesher.paint(stripe % 2 === 0 ? cloth : PAINT.linen);
    mesher.face([-0.8, left, 2.72], [-0.8, right, 2.72], [0.95, right, 2.1], [0.95, left, 2.1]);
    mesher.face([0.95, left, 2.1], [0.95, right, 2.1], [0.96, right, 1.97], [0.96, left + 0.175, 1.87], [0.96, left, 1.97]);
  }
  for (const y of [-0.75, 0, 0.75]) {
    mesher.paint(PAINT.timber).box([0.05, y, 0.85], [0.55, 0.6, 0.08]).paint(dice.pick(WARES));
    for (let ware = 0; ware < 4; ware++) mesher.ball(toward([0.05, y, 1], ware * 1.6, 0.15), 0.11);
  }
  barrel(mesher, [0, 1.7, 0]);
}

export function well(mesher: Mesher): void {
  mesher.paint(PAINT.stone).turned(ORIGIN, [[0, 0.72], [0.75, 0.68]], 8);
  mesher.paint(0x1d3a4c).turned(ORIGIN, [[0.76, 0.52]], 8);
  for (const side of [-1, 1]) {
    mesher.paint(PAINT.beam).pole([0, side * 0.66, 0], [0, side * 0.66, 2.2], 0.1);
    mesher.paint(PAINT.shingle).face([0, -0.9, 2.35], [0, 0.9, 2.35], [side * 0.75, 0.9, 1.85], [side * 0.75, -0.9, 1.85]);
  }
  mesher.paint(PAINT.timber).pole([0, -0.7, 1.5], [0, 0.7, 1.5], 0.12).turned([0, 0, 1], [[0, 0.1], [0.22, 0.14]]);
}

export function runeStone(mesher: Mesher): void {
  mesher.paint(PAINT.stone).turned(ORIGIN, [[0, 0.6], [1.2, 0.62], [1.9, 0.42], [2.2, 0.15]], 6, 0.4);
  mesher.paint(CLOTHS[0]).turned(ORIGIN, [[1.05, 0.63], [1.2, 0.635]], 6, 0.4);
}

export function banner(mesher: Mesher, colour: number): void {
  mesher.paint(PAINT.beam).pole(ORIGIN, [0, 0, 3.4], 0.07);
  mesher.paint(colour).face([0, 0, 3.35], [0.3, 1.1, 3], [0, 0, 2.6]);
}

export function torch(mesher: Mesher): void {
  mesher.paint(PAINT.beam).pole(ORIGIN, [0, 0, TORCH_METRES - 0.1], 0.07);
  mesher.paint(PAINT.doorway).turned([0, 0, TORCH_METRES], [[-0.22, 0.04], [0, 0.13]], 5);
}

export function tree(mesher: Mesher, dice: Dice): void {
  const brightness = dice.between(0.75, 1.25);
  mesher.paint(PAINT.beam).turned(ORIGIN, [[0, 0.18], [1.8, 0.1]], 4);
  if (dice.chance(0.55)) {
    for (const tier of [0, 1, 2]) mesher.paint(PAINT.pine, brightness + tier * 0.12).turned([0, 0, 1.1 + tier], [[0, 1.35 - tier * 0.33], [1.8, 0]]);
    return;
  }
  mesher.paint(PAINT.leaf, brightness).ball([0, 0, 2.8], 1.25, 6);
  mesher.paint(PAINT.leaf, brightness * 1.15).ball([0.75, 0.3, 2.2], 0.8).ball([-0.6, -0.5, 2.3], 0.85);
}

export function tuft(mesher: Mesher, dice: Dice, colour: number): void {
  mesher.paint(colour, dice.between(0.9, 1.4));
  for (const radians of [0, 2.1, 4.2]) {
    mesher.face(toward(ORIGIN, radians + 1, 0.06), toward(ORIGIN, radians - 1, 0.06), toward([0, 0, dice.between(0.15, 0.3)], radians, 0.13));
  }
  if (colour === PAINT.grass && dice.chance(0.25)) mesher.paint(dice.pick(FLOWERS)).turned([0, 0, 0.22], [[0, 0], [0.05, 0.05]], 4);
}

export function furniture(mesher: Mesher, kind: string): void {
  if (kind === "bench") table(mesher, [0.4, 1.7, 0.45]);
  else if (kind === "bed") table(mesher, [1.9, 0.9, 0.35]);
  else if (kind === "bin") barrel(mesher, ORIGIN);
  else if (kind === "oven" || kind === "quern") mesher.paint(PAINT.stone).ball([0, 0, 0.3], 0.55, 7);
  else if (!kind.includes("door") && !kind.includes("gate")) table(mesher, [0.6, 1.4, 0.8]);
}
