import type { eventNumbers } from "./generated/api.js";

/** Metres, as in a town file: x east, y north, and z up, which may be left out. */
export type Point = readonly number[];
/** A bare point is in the town's first zone. */
export type Position = Point | { at: Point; zone?: string };
/** A key, or an id. */
export type Person = string | number;
/** The events that answer a command carry its ticket. */
export type Ticket = number;
/** An answer that the manual describes. Its keys are in snake_case. */
export type Json = unknown;
export type EventKind = keyof typeof eventNumbers;
export type FileContents = string | Uint8Array;

/** What a town is made of. */
export interface TownSource {
  /** "birka", "station" or "starter"; or the path in `files` of a town file or a level. */
  town?: string;
  /** By path: the town, its mods, and all the maps and tilesets that those name. */
  files?: Readonly<Record<string, FileContents>>;
  /** Paths in `files`, to lay over the town in order. */
  mods?: readonly string[];
  /** For a level that `town` names: the width of a cell, in metres. */
  cell?: number;
  /** Likewise: what blocks, such as "layer:Walls". */
  collision?: string;
}

export interface WorldOptions extends TownSource {
  /** 1 unless given, as for the thorp command. */
  seed?: number;
  /** How many to generate, if not as many as the town says. */
  people?: number;
  /** To go on from. With no `town`, it is in the town that it was made in. */
  save?: Uint8Array;
  /** Keeps every command, for `takeRecording`. */
  records?: boolean;
  /** Tells the event "doing" whenever what someone is doing changes. */
  keepsDiary?: boolean;
}

export interface LoadOptions {
  /** The most memory that thorp may take, from 32 to 2048 MB, which is the default. */
  memoryMegabytes?: number;
  /** Told the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** What the town's files say. The C API's thorp_town_facts lists the other keys. */
export interface Facts {
  name: string;
  day_seconds: number;
  days_per_year: number;
  hours: number;
  start_hour: number;
  people: number;
  zones: string[];
  activities: string[];
  activity_names: string[];
  work_activities: string[];
  animations: string[];
  goods: string[];
  statuses: string[];
  deeds: string[];
  factions: string[];
  weekdays: string[];
  seasons: string[];
  variables: string[];
  variable_ranges: Record<string, [number, number]>;
  /** What the importer of its maps was unsure of. */
  warnings: string[];
  [other: string]: Json;
}

export interface Clock {
  /** Simulation time since the town began. */
  seconds: number;
  calendarSeconds: number;
  hour: number;
  /** Midnights since the town began. */
  day: number;
  /** An index into the facts' `weekdays`. */
  weekday: number;
  /** An index into the facts' `seasons`. */
  season: number;
  dayOfSeason: number;
  year: number;
  people: number;
  skipping: boolean;
  /** The `seconds` at which the latest skip began. */
  skipStart: number;
  skipEnd: number;
  tickSeconds: number;
}

/** The manual's reference of events says which of these each kind fills. The others are 0 or empty. */
export interface TownEvent {
  kind: EventKind;
  seconds: number;
  ticket: Ticket;
  person: number;
  personKey: string;
  personNumber: number;
  other: number;
  otherKey: string;
  about: number;
  aboutKey: string;
  text: string;
  subject: string;
  value: number;
  question: number;
  /** An index into the map's `places`, or -1. */
  place: number;
  placeKey: string;
  at: [number, number, number];
  zone: string;
}

/** Everyone near an observer. Each array has an item for each body, or three for a vector. */
export interface Bodies {
  count: number;
  ids: Float64Array;
  /** Of whom each looks at, or 0. */
  gazes: Float64Array;
  positions: Float32Array;
  velocities: Float32Array;
  /** In a slot, exactly where that is. Otherwise where they stay or are going. */
  spots: Float32Array;
  /** Radians from +x towards +y. */
  facings: Float32Array;
  headFacings: Float32Array;
  radii: Float32Array;
  /** Indices into the facts' `zones`. */
  zones: Uint32Array;
  /** Of `BodyFlag`. */
  flags: Uint32Array;
  /** Those who talk together share a number. 0 is none. */
  circles: Uint32Array;
  /** Likewise, those who walk together. */
  parties: Uint32Array;
  reactions: Uint32Array;
  /** Bits, by the facts' `statuses`: two items for each body, of which the first has the first 32. */
  statuses: Uint32Array;
  /** Indices into the facts' `activities`, or -1. */
  activities: Int32Array;
  /** Of the slot that they use: indices into the facts' `animations`, or -1. */
  animations: Int32Array;
  /** Likewise, of a deed or a step of work. */
  actions: Int32Array;
  /** Indices into the facts' `goods`, or -1. */
  carries: Int32Array;
}

export interface Where {
  at: [number, number, number];
  zone: string;
  travelling: boolean;
  indoors: boolean;
  /** 0 abstract, 1 on an exact route, 2 with a body. */
  detail: number;
  /** Its key, or empty. */
  activity: string;
  /** An index into the map's `places`, or -1. */
  place: number;
  destination: number;
}

export interface Route {
  points: { at: [number, number, number]; zone: string }[];
  length: number;
  seconds: number;
}
