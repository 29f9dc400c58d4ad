// Reads what C gives: the answers of questions, events, the clock and the bodies.
import { ViewFlag, WhereFlag, eventNumbers } from "./generated/api.js";
import { type Heap, type Struct, layoutOf, memberOf } from "./heap.js";
import type { Bodies, Clock, EventKind, Facts, Json, Route, TownEvent, Where } from "./types.js";

const structsOfAnswers: Readonly<Record<string, string>> = {
  json: "thorp_text",
  json_lines: "thorp_text",
  bytes: "thorp_bytes",
  person_ids: "thorp_people",
  route: "thorp_route",
  where: "thorp_where",
};
const eventKinds = new Map<number, EventKind>(Object.entries(eventNumbers).map(([kind, number]) => [number, kind as EventKind]));
/** Enough for any number. */
const scalarBytes = 8;

/** The address of room for an answer. */
export function roomFor(heap: Heap, type: string): number {
  const struct = structsOfAnswers[type];
  return struct ? heap.struct(struct).address : heap.allocate(scalarBytes);
}

export function answerAt(heap: Heap, type: string, address: number, facts: Facts): unknown {
  const struct = heap.at(structsOfAnswers[type] ?? "", address);
  switch (type) {
    case "json":
      return JSON.parse(struct.toText());
    case "json_lines":
      return struct.toText().split("\n").filter(Boolean).map((line): Json => JSON.parse(line));
    case "bytes":
      return struct.toBytes();
    case "person_ids":
      return itemsOf(struct, "ids", "count", "thorp_person_id").map((id) => id.get("bits"));
    case "route":
      return routeOf(struct, facts);
    case "where":
      return whereOf(struct, facts);
    case "number":
      return heap.view.getFloat64(address, true);
    case "switch":
      return heap.view.getUint32(address, true) !== 0;
    default:
      return Number(heap.view.getBigUint64(address, true));
  }
}

function itemsOf(list: Struct, first: string, count: string, type: string): Struct[] {
  return Array.from({ length: list.get(count) }, (_, index) => list.heap.at(type, list.get(first) + index * layoutOf(type).size));
}

function positionOf(position: Struct, facts: Facts): { at: [number, number, number]; zone: string } {
  return { at: position.part("at").toPoint(), zone: facts.zones[position.get("zone")] ?? "" };
}

/** THORP_NO_INDEX becomes -1. */
function indexIn(struct: Struct, member: string): number {
  return struct.get(member) | 0;
}

function routeOf(route: Struct, facts: Facts): Route {
  const points = itemsOf(route, "points", "point_count", "thorp_position").map((point) => positionOf(point, facts));
  return { points, length: route.get("length"), seconds: route.get("seconds") };
}

function whereOf(where: Struct, facts: Facts): Where {
  return {
    ...positionOf(where.part("position"), facts),
    travelling: (where.get("flags") & WhereFlag.travelling) !== 0,
    indoors: (where.get("flags") & WhereFlag.indoors) !== 0,
    detail: where.get("detail"),
    activity: facts.activities[where.get("activity")] ?? "",
    place: indexIn(where, "place"),
    destination: indexIn(where, "destination"),
  };
}

export function eventOf(event: Struct, facts: Facts): TownEvent {
  const text = (member: string): string => event.part(member).toText();
  return {
    kind: eventKinds.get(event.get("kind")) ?? "log",
    seconds: event.get("time_milliseconds") / 1000,
    ticket: event.get("ticket"),
    person: event.get("person"),
    personKey: text("person_key"),
    personNumber: event.get("person_number"),
    other: event.get("other"),
    otherKey: text("other_key"),
    about: event.get("about"),
    aboutKey: text("about_key"),
    text: text("text"),
    subject: text("subject"),
    value: event.get("value"),
    question: event.get("question"),
    place: indexIn(event, "place"),
    placeKey: text("place_key"),
    ...positionOf(event.part("position"), facts),
  };
}

export function clockOf(view: Struct): Clock {
  const seconds = (member: string): number => view.get(`${member}_milliseconds`) / 1000;
  return {
    seconds: seconds("time"),
    calendarSeconds: seconds("calendar"),
    hour: view.get("hour"),
    day: view.get("day"),
    weekday: view.get("weekday"),
    season: view.get("season"),
    dayOfSeason: view.get("day_of_season"),
    year: view.get("year"),
    people: view.get("people"),
    skipping: (view.get("flags") & ViewFlag.skipping) !== 0,
    skipStart: seconds("skip_start"),
    skipEnd: seconds("skip_end"),
    tickSeconds: seconds("tick"),
  };
}

/** From an array of thorp_body. */
export function bodiesAt(view: DataView, first: number, count: number): Bodies {
  const { size } = layoutOf("thorp_body");
  const column = <Column extends Float64Array | Float32Array | Uint32Array | Int32Array>(
    Made: new (length: number) => Column,
    member: string,
    read: (address: number, part: number) => number,
    width = 1,
  ): Column => {
    const made = new Made(count * width);
    const start = first + memberOf("thorp_body", member)[0];
    for (let index = 0; index < made.length; ++index) {
      made[index] = read(start + Math.floor(index / width) * size, index % width);
    }
    return made;
  };
  const whole = (address: number, part: number): number => view.getUint32(address + 4 * part, true);
  const id = (address: number): number => whole(address, 0) + whole(address, 1) * 2 ** 32;
  const float = (address: number, part: number): number => view.getFloat32(address + 4 * part, true);
  const double = (address: number, part: number): number => view.getFloat64(address + 8 * part, true);
  return {
    count,
    ids: column(Float64Array, "person", id),
    gazes: column(Float64Array, "gaze", id),
    positions: column(Float32Array, "at", double, 3),
    velocities: column(Float32Array, "velocity", float, 3),
    spots: column(Float32Array, "spot", double, 3),
    facings: column(Float32Array, "facing", float),
    headFacings: column(Float32Array, "head_facing", float),
    radii: column(Float32Array, "radius", float),
    zones: column(Uint32Array, "zone", whole),
    flags: column(Uint32Array, "flags", whole),
    circles: column(Uint32Array, "circle", whole),
    parties: column(Uint32Array, "party", whole),
    reactions: column(Uint32Array, "reaction", whole),
    statuses: column(Uint32Array, "statuses", whole, 2),
    activities: column(Int32Array, "activity", whole),
    animations: column(Int32Array, "animation", whole),
    actions: column(Int32Array, "action", whole),
    carries: column(Int32Array, "carries", whole),
  };
}
