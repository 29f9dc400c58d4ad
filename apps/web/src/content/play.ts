// What the player is, and what the page offers them.

export const PLAYER = "player";
export const PLAYER_OFFICE = "jarl";
export const PLAYER_NAMES = { inOffice: "the jarl", otherwise: "the stranger" };
export const FIRST_COINS = 40;
export const BUSY_HOUR = 11;
export const FEAST = "jarls-feast";
export const PEOPLE_ON_A_MAP = 40;

/** Deeds of the town's that the talk box offers, in this order. */
export const OFFERED_DEEDS = ["give_gift", "snatch_purse", "compliment", "insult"];

/** Sliders, for those of these variables that the town has. Each goes from 0 to 1. */
export const POLICIES = [
  { key: "tax", name: "Tax" },
  { key: "rations", name: "Poor relief" },
  { key: "building", name: "Building" },
];

export const SKIPS = [
  { name: "Skip a day", days: 1, years: 0 },
  { name: "Skip a year", days: 0, years: 1 },
];

export const WAITS = [
  { name: "Wait till evening", shareOfDay: 21.5 / 24 },
  { name: "Wait till morning", shareOfDay: 10 / 24 },
];

/** By the highest mean opinion that each word is for. */
export const REPUTES = [
  { upTo: -35, word: "hated" },
  { upTo: -10, word: "resented" },
  { upTo: 5, word: "accepted" },
  { upTo: 15, word: "liked" },
  { upTo: Infinity, word: "loved" },
];

export const TRADE_OUTCOMES: Record<string, string> = {
  done: "It is yours.",
  closed: "The shop is shut.",
  sold_out: "That is sold out.",
  refused: "They will not sell to you.",
  cannot_pay: "You cannot pay for that.",
};

export const DEED_FAILURES: Record<string, string> = {
  refused: "They will have none of it.",
  failed: "That did not go well.",
  not_open: "You cannot do that just now. Stand closer, and try again.",
};

/** How someone came by news that nobody told them. */
export const SOURCES: Record<string, string> = {
  saw: "saw it",
  heard: "heard it happen",
  found: "came upon it",
  told: "was told",
  reported: "had it reported",
};
