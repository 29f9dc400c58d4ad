// The pieces of a person. Each hangs from a joint, with x forward and z up. White takes the wearer's colour.
import type { Mesher } from "./mesher";
import { PAINT } from "./palette";
import { ORIGIN, TAU, toward } from "./plane";

export const HIP_METRES = 0.84;
export const THIGH_METRES = 0.42;
export const SHOULDER_METRES = 0.48;
export const NECK_METRES = 0.55;
export const UPPER_ARM_METRES = 0.27;

const WHITE = 0xffffff;
const LEATHER = 0x4a3626;

export type Joint = "hips" | "chest" | "head" | "shoulder" | "elbow" | "hip" | "knee" | "grip";

interface Part {
  joint: Joint;
  make: (mesher: Mesher) => unknown;
}

function face(mesher: Mesher): void {
  mesher.turned(ORIGIN, [[-0.04, 0.055], [0.04, 0.055], [0.05, 0.09], [0.13, 0.13], [0.26, 0.13], [0.31, 0.08]], 8);
  mesher.paint(WHITE, 0.85).box([0.13, 0, 0.135], [0.045, 0.035, 0.05]).paint(0xb06858).box([0.105, 0, 0.095], [0.012, 0.05, 0.012]);
  for (const y of [-0.05, 0.05]) mesher.paint(0x20202c).box([0.117, y, 0.18], [0.014, 0.024, 0.034]);
}

function hair(mesher: Mesher): void {
  mesher.turned([-0.045, 0, 0], [[0.09, 0.11], [0.16, 0.145], [0.27, 0.14]], 8, 0.8);
  mesher.turned([-0.012, 0, 0], [[0.245, 0.148], [0.31, 0.125], [0.35, 0.06]], 8);
}

function crown(mesher: Mesher): void {
  mesher.paint(PAINT.gold).turned([-0.012, 0, 0], [[0.26, 0.152], [0.31, 0.156]], 8);
  for (let point = 0; point < 8; point++) mesher.turned(toward([-0.012, 0, 0.3], (point * TAU) / 8, 0.125), [[0, 0.035], [0.1, 0]], 4);
}

export const PARTS = {
  torso: { joint: "chest", make: (m) => m.turned(ORIGIN, [[0.05, 0.17], [0.2, 0.17], [0.42, 0.215], [0.5, 0.19], [0.55, 0.07]], 8, 0.68) },
  belt: { joint: "chest", make: (m) => m.paint(LEATHER).turned(ORIGIN, [[0.08, 0.182], [0.14, 0.182]], 8, 0.7).box([0.05, 0.18, -0.04], [0.1, 0.06, 0.12]).paint(PAINT.gold).box([0.12, 0, 0.08], [0.02, 0.06, 0.06]) },
  tunic: { joint: "hips", make: (m) => m.turned(ORIGIN, [[-0.22, 0.235], [0.1, 0.17]], 8, 0.8).paint(WHITE, 1.7).turned(ORIGIN, [[-0.27, 0.245], [-0.22, 0.237]], 8, 0.8) },
  dress: { joint: "hips", make: (m) => m.turned(ORIGIN, [[-0.66, 0.3], [-0.15, 0.23], [0.1, 0.17]], 8, 0.9).paint(WHITE, 1.7).turned(ORIGIN, [[-0.72, 0.31], [-0.66, 0.302]], 8, 0.9) },
  apron: { joint: "hips", make: (m) => m.face([0.145, -0.1, 0.42], [0.145, 0.1, 0.42], [0.15, 0.11, 0.06], [0.15, -0.11, 0.06]).face([0.15, 0.11, 0.06], [0.15, -0.11, 0.06], [0.27, -0.14, -0.42], [0.27, 0.14, -0.42]) },
  cloak: { joint: "chest", make: (m) => m.turned([-0.01, 0, 0], [[0.38, 0.29], [0.51, 0.235], [0.58, 0.08]], 8, 0.66).turned([-0.14, 0, 0], [[-0.38, 0.3], [0.46, 0.21]], 6, 0.42) },
  head: { joint: "head", make: face },
  hair: { joint: "head", make: hair },
  crown: { joint: "head", make: crown },
  braids: { joint: "head", make: (m) => m.pole([0, 0.13, 0.2], [0.13, 0.12, -0.2], 0.05).pole([0, -0.13, 0.2], [0.13, -0.12, -0.2], 0.05).ball([-0.15, 0, 0.17], 0.07) },
  beard: { joint: "head", make: (m) => m.turned([0.06, 0, 0], [[-0.05, 0.03], [0.05, 0.1], [0.12, 0.115]], 6, 0.8) },
  cap: { joint: "head", make: (m) => m.turned([-0.015, 0, 0], [[0.24, 0.162], [0.3, 0.16], [0.31, 0.135], [0.43, 0.03]], 8) },
  scarf: { joint: "head", make: (m) => m.turned([-0.05, 0, 0], [[0.02, 0.14], [0.2, 0.16], [0.3, 0.15]], 8, 0.85).turned([-0.012, 0, 0], [[0.24, 0.158], [0.32, 0.135], [0.365, 0.06]], 8) },
  helmet: { joint: "head", make: (m) => m.paint(PAINT.iron).turned([-0.01, 0, 0], [[0.225, 0.162], [0.33, 0.135], [0.44, 0]], 8).box([0.15, 0, 0.14], [0.015, 0.03, 0.1]) },
  upperArm: { joint: "shoulder", make: (m) => m.turned(ORIGIN, [[-0.29, 0.052], [0, 0.068], [0.04, 0.035]], 5) },
  forearm: { joint: "elbow", make: (m) => m.turned(ORIGIN, [[-0.21, 0.046], [0.02, 0.054]], 5) },
  hand: { joint: "elbow", make: (m) => m.turned(ORIGIN, [[-0.32, 0.02], [-0.27, 0.048], [-0.2, 0.035]], 4) },
  thigh: { joint: "hip", make: (m) => m.turned(ORIGIN, [[-0.44, 0.066], [0, 0.088]], 5) },
  shin: { joint: "knee", make: (m) => m.turned(ORIGIN, [[-0.35, 0.05], [0.02, 0.068]], 5).paint(0x806858).box([0.04, 0, -0.42], [0.23, 0.105, 0.09]) },
  spear: { joint: "grip", make: (m) => m.paint(PAINT.timber).pole([-0.9, 0, -0.27], [1.1, 0, -0.27], 0.03).paint(PAINT.iron).face([1.05, 0, -0.27], [1.15, 0.05, -0.27], [1.4, 0, -0.27], [1.15, -0.05, -0.27]) },
  hammer: { joint: "grip", make: (m) => m.paint(PAINT.timber).pole([-0.05, 0, -0.27], [0.33, 0, -0.27], 0.03).paint(PAINT.iron).box([0.33, 0, -0.35], [0.07, 0.07, 0.16]) },
  hoe: { joint: "grip", make: (m) => m.paint(PAINT.timber).pole([-0.2, 0, -0.1], [0.7, 0, -0.9], 0.03).paint(PAINT.iron).box([0.64, 0, -0.92], [0.16, 0.14, 0.02]) },
  rod: { joint: "grip", make: (m) => m.paint(PAINT.plank).pole([-0.1, 0, -0.2], [1.1, 0, -1.6], 0.02) },
  sack: { joint: "chest", make: (m) => m.paint(PAINT.daub).ball([0.32, 0, 0.27], 0.2, 6).turned([0.32, 0, 0.44], [[0, 0.03], [0.08, 0.07]], 4) },
} satisfies Record<string, Part>;

export type PartName = keyof typeof PARTS;
