// How people dress, by age, sex and trade.
import { Color } from "three";
import { Dice } from "./dice";
import type { PartName } from "./parts";

/** The fields of thorp's `life` that show. */
export interface Life {
  age?: number;
  sex?: string;
  job?: string;
}

export interface Look {
  worn: [PartName, Color][];
  /** Held only while they work. */
  tool?: PartName | undefined;
  hasSpear: boolean;
  scale: number;
  headScale: number;
  stoopRadians: number;
}

interface Trade {
  cloth?: number;
  wears?: Partial<Record<PartName, number>>;
  tool?: PartName;
}

const WHITE = 0xffffff;
const GROWN_YEARS = 16;
const OLD_YEARS = 56;
const SKINS = [0xf2c6a4, 0xeab890, 0xdca57c, 0xc48a60] as const;
const HAIRS = [0xe2c06a, 0xb4542a, 0x5c3c24, 0x8a6234, 0x30241e] as const;
const GREY_HAIR = 0xd2d0c8;
const CLOTHS = [0xa8483a, 0x4a74a4, 0x5c8a56, 0xc9a455, 0x7a5490, 0x3c7c78, 0xb86e38, 0x9c9078] as const;
const HOSE = [0x6a5c4c, 0x58606c, 0x8c7c62] as const;
const TRIMS = [0xe8dcc0, 0xc79a45, 0x7a7468, 0x3f6b6b] as const;

/** The first whose word is in a job's key applies, so that `night_guard` is a guard. */
const TRADES: Record<string, Trade> = {
  guard: { cloth: 0x707a86, wears: { helmet: WHITE, spear: WHITE, cloak: 0x2f4a73 } },
  marshal: { cloth: 0x707a86, wears: { helmet: WHITE } },
  jarl: { cloth: 0x5a3a78, wears: { crown: WHITE, cloak: 0xeee8d8 } },
  smith: { cloth: 0x5c5652, wears: { apron: 0x7b4e2a }, tool: "hammer" },
  farmer: { cloth: 0x968f52, wears: { cap: 0xcbb06c }, tool: "hoe" },
  fisher: { cloth: 0x4a7f8e, wears: { cap: 0x3a4a5c }, tool: "rod" },
  baker: { wears: { scarf: 0xeee8d8, apron: 0xeee8d8 } },
  miller: { cloth: 0xd9cdb0, wears: { apron: 0xeee8d8 } },
  artisan: { wears: { apron: 0x8a6844 }, tool: "hammer" },
};
const PLAYER: Trade = { cloth: 0x2f5590, wears: { crown: WHITE, cloak: 0xc0302a } };

function extrasOf(dice: Dice, isWoman: boolean, hair: number): Partial<Record<PartName, number>> {
  const extras: Partial<Record<PartName, number>> = {};
  if (dice.chance(0.3)) extras[isWoman ? "scarf" : "cap"] = dice.pick(isWoman ? TRIMS : CLOTHS);
  else if (isWoman) extras.braids = hair;
  if (isWoman && dice.chance(0.6)) extras.apron = dice.pick(TRIMS);
  else if (dice.chance(0.3)) extras.cloak = dice.pick(TRIMS);
  return extras;
}

export function lookOf(key: string, { age = 30, sex, job = "" }: Life, isPlayer = false): Look {
  const dice = new Dice(key);
  const trade = isPlayer ? PLAYER : Object.entries(TRADES).find(([word]) => job.includes(word))?.[1];
  const isWoman = sex === "female";
  const grown = Math.min(1, age / GROWN_YEARS);
  const [skin, hose, anyCloth, youngHair] = [dice.pick(SKINS), dice.pick(HOSE), dice.pick(CLOTHS), dice.pick(HAIRS)];
  const cloth = trade?.cloth ?? anyCloth;
  const hair = age >= OLD_YEARS ? GREY_HAIR : youngHair;
  const colours = {
    torso: cloth, upperArm: cloth, forearm: cloth, belt: WHITE, head: skin, hand: skin, hair, shin: hose,
    ...(isWoman ? { dress: cloth } : { tunic: cloth, thigh: hose }),
    ...(!isWoman && age > GROWN_YEARS + 3 && dice.chance(0.75) ? { beard: hair } : {}),
    ...(trade?.wears ?? extrasOf(dice, isWoman, hair)),
  };
  return {
    worn: Object.entries(colours).map(([part, colour]) => [part as PartName, new Color(colour)]),
    tool: trade?.tool,
    hasSpear: "spear" in colours,
    scale: (0.42 + 0.58 * grown) * (isWoman ? 0.95 : 1) * dice.between(0.97, 1.04),
    headScale: 1.5 - 0.42 * grown,
    stoopRadians: age >= OLD_YEARS ? 0.16 : 0,
  };
}
