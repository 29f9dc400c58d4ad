// Turns the fields that a caller gave into what C takes. Its ranges are C's to check.
import { refuse } from "./error.js";
import { type Argument, type Heap, Struct } from "./heap.js";
import type { FieldShape } from "./shapes.js";

type Value = Argument | Struct;
export type Given = Readonly<Record<string, unknown>>;

/** What a field may need to look up. */
export interface Lookups {
  zones: readonly string[];
  /** Only a question has these. */
  personId?: (key: string) => number;
  place?: (key: string) => number;
}

const itemTypes: Readonly<Record<string, string>> = { keys: "key", people: "person", positions: "position", points: "point" };
const wholeRanges: Readonly<Record<string, readonly [number, number]>> = {
  count: [0, 2 ** 32 - 1],
  integer: [-(2 ** 31), 2 ** 31 - 1],
  id: [0, Number.MAX_SAFE_INTEGER],
  cursor: [0, Number.MAX_SAFE_INTEGER],
  label: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
};

export function refuseUnknown(given: object, known: readonly string[]): void {
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    refuse(`'${unknown}' is none of: ${known.join(", ")}`);
  }
}

export function wholeOf(name: string, value: unknown, type: string): number {
  const [least, most] = wholeRanges[type] ?? [0, 0];
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    refuse(`'${name}' must be a whole number from ${String(least)} to ${String(most)}`);
  }
  return value;
}

export function millisecondsOf(name: string, seconds: unknown): bigint {
  const milliseconds = typeof seconds === "number" ? Math.round(seconds * 1000) : NaN;
  return Number.isSafeInteger(milliseconds) ? BigInt(milliseconds) : refuse(`'${name}' must be a number of seconds`);
}

export class FieldWriter {
  readonly #heap: Heap;
  readonly #lookups: Lookups;

  constructor(heap: Heap, lookups: Lookups) {
    this.#heap = heap;
    this.#lookups = lookups;
  }

  /** By C's names. Those that are left out are missing, and the flags are in `flagWord`. */
  valuesOf(fields: readonly FieldShape[], given: unknown, flagWord = ""): Map<string, Value> {
    if (typeof given !== "object" || given === null) {
      refuse("a command or a question takes one object of fields");
    }
    const named = fields.filter((field) => !field.impliedBy);
    refuseUnknown(given, named.flatMap((field) => (field.type === "labels" ? ["tags", "number"] : [field.name])));
    const values = new Map<string, Value>();
    for (const field of fields) {
      const value = field.type === "labels" ? given : (given as Given)[field.impliedBy ?? field.name];
      if (value === undefined || value === null) {
        if (!field.isOptional && !field.impliedBy) {
          refuse(`'${field.name}' is missing`);
        }
      } else if (field.type === "flag") {
        const isSet = Boolean(field.impliedBy) || this.#encode(field.name, "switch", value) === 1;
        values.set(flagWord, Number(values.get(flagWord) ?? 0) | (isSet ? (field.bit ?? 0) : 0));
      } else {
        this.#add(values, field, value);
      }
    }
    return values;
  }

  /** What C takes as a parameter for a field, which may have been left out. */
  parameterOf(value: Value | undefined, field: FieldShape | undefined): Argument {
    if (value !== undefined) {
      return value instanceof Struct ? value.address : value;
    }
    if (field?.type === "key" || field?.type === "text") {
      return this.#heap.text("").address;
    }
    return ["milliseconds", "id", "cursor", "person_id"].includes(field?.type ?? "") ? BigInt(field?.usual ?? 0) : (field?.usual ?? 0);
  }

  #add(values: Map<string, Value>, field: FieldShape, value: unknown): void {
    const itemType = itemTypes[field.type];
    if (field.choices) {
      const number = typeof value === "string" && Object.hasOwn(field.choices, value) ? field.choices[value] : undefined;
      values.set(field.member, number ?? refuse(`'${field.name}' must be one of: ${Object.keys(field.choices).join(", ")}`));
    } else if (itemType) {
      const items = this.#list(field.name, itemType, value);
      values.set(field.member, this.#heap.array(items)).set(field.count ?? "", items.length);
    } else {
      values.set(field.member, this.#encode(field.name, field.type, value));
    }
  }

  #list(name: string, type: string, value: unknown): Struct[] {
    const items: unknown[] = Array.isArray(value) ? value : type === "person" ? [value] : refuse(`'${name}' must be an array`);
    return items.map((item) => this.#encode(name, type, item) as Struct);
  }

  #encode(name: string, type: string, value: unknown): Value {
    const text = (): string => (typeof value === "string" ? value : refuse(`'${name}' must be a string`));
    switch (type) {
      case "key":
      case "text":
        return this.#heap.text(text());
      case "person":
        return typeof value === "number"
          ? this.#heap.struct("thorp_person_ref").set("id", wholeOf(name, value, "id"))
          : this.#heap.struct("thorp_person_ref").set("key", this.#heap.text(text()));
      case "person_id":
        return BigInt(typeof value === "number" ? wholeOf(name, value, "id") : (this.#lookups.personId?.(text()) ?? 0));
      case "place":
        return this.#lookups.place?.(text()) ?? 0;
      case "zone":
        return this.#zone(text());
      case "point":
        return this.#point(name, value);
      case "position":
        return this.#position(name, value);
      case "labels":
        return this.#labels(value as Given);
      case "milliseconds":
        return millisecondsOf(name, value);
      case "switch":
        return typeof value === "boolean" ? Number(value) : refuse(`'${name}' must be true or false`);
      case "count":
      case "integer":
        return wholeOf(name, value, type);
      case "id":
      case "cursor":
        return BigInt(wholeOf(name, value, type));
      default:
        return typeof value === "number" ? value : refuse(`'${name}' must be a number`);
    }
  }

  #zone(key: string): number {
    const { zones } = this.#lookups;
    return key === "" ? 0 : zones.includes(key) ? zones.indexOf(key) : refuse(`there is no zone '${key}'`);
  }

  #point(name: string, value: unknown): Struct {
    const parts = Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as ArrayLike<unknown>) : [];
    const [x, y, z = 0] = parts;
    if (parts.length > 3 || typeof x !== "number" || typeof y !== "number" || typeof z !== "number") {
      refuse(`'${name}' must be [x, y] or [x, y, z]`);
    }
    return this.#heap.struct("thorp_vec3").set("x", x).set("y", y).set("z", z);
  }

  #position(name: string, value: unknown): Struct {
    const { at = value, zone = "" } = typeof value === "object" && !Array.isArray(value) && !ArrayBuffer.isView(value) ? (value as Given) : {};
    return this.#heap.struct("thorp_position").set("at", this.#point(name, at)).set("zone", this.#encode("zone", "zone", zone));
  }

  #labels({ tags = [], number = 0 }: Given): Struct {
    const items = this.#list("tags", "key", tags);
    const labels = this.#heap.struct("thorp_labels").set("number", wholeOf("number", number, "label"));
    return labels.set("tags", this.#heap.array(items)).set("tag_count", items.length);
  }
}
