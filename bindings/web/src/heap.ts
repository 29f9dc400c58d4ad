// The WebAssembly module's memory and functions, and C's structs in that memory.
import { ThorpError, statusOf } from "./error.js";
import { layouts } from "./generated/layouts.js";
import type { Layout } from "./shapes.js";

/** A 64-bit integer is a bigint. A struct is its address, unless it is one scalar. */
export type Argument = number | bigint;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function layoutOf(type: string): Layout {
  const layout = layouts[type];
  if (!layout) {
    throw new ThorpError(`there is no struct ${type}`, "failed");
  }
  return layout;
}

export function memberOf(type: string, name: string): readonly [number, string] {
  const member = layoutOf(type).members[name];
  if (!member) {
    throw new ThorpError(`${type} has no ${name}`, "failed");
  }
  return member;
}

export class Heap {
  /** Gives the import that is under way a file's bytes. */
  readFile: (path: string) => Uint8Array | undefined = () => undefined;

  readonly #memory: WebAssembly.Memory;
  readonly #exports: WebAssembly.Exports;
  #view = new DataView(new ArrayBuffer(0));
  #scratch: number[] = [];

  constructor(memory: WebAssembly.Memory, exports: WebAssembly.Exports) {
    this.#memory = memory;
    this.#exports = exports;
  }

  /** It is made anew when the memory has grown. */
  get view(): DataView {
    if (this.#view.buffer !== this.#memory.buffer) {
      this.#view = new DataView(this.#memory.buffer);
    }
    return this.#view;
  }

  call(name: string, ...values: Argument[]): number {
    return (this.#exports[name] as (...given: Argument[]) => number)(...values);
  }

  /** Calls a function that gives a status, and throws if that is an error. */
  check(name: string, ...values: Argument[]): void {
    const status = this.call(name, ...values);
    if (status !== 0) {
      const start = this.call(name.startsWith("thorp_import") ? "thorp_import_last_error" : "thorp_last_error");
      const bytes = new Uint8Array(this.#memory.buffer, start);
      throw new ThorpError(decoder.decode(bytes.subarray(0, bytes.indexOf(0))), statusOf(status));
    }
  }

  /** All that `work` allocates is freed when it ends. */
  scoped<Result>(work: () => Result): Result {
    const outer = this.#scratch;
    this.#scratch = [];
    try {
      return work();
    } finally {
      this.#scratch.forEach((address) => this.call("free", address));
      this.#scratch = outer;
    }
  }

  /** Of zeros. */
  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.call("malloc", Math.max(1, size)) : 0;
    if (address === 0) {
      throw new ThorpError("out of memory", "out_of_memory");
    }
    this.#scratch.push(address);
    this.bytes(address, size).fill(0);
    return address;
  }

  /** Valid until the next call. */
  bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, address, size);
  }

  at(type: string, address: number): Struct {
    return new Struct(this, type, address);
  }

  /** With its defaults, if it has an initialiser. */
  struct(type: string): Struct {
    const made = this.at(type, this.allocate(layoutOf(type).size));
    if (`${type}_init` in this.#exports) {
      this.call(`${type}_init`, made.address, layoutOf(type).size);
    }
    return made;
  }

  /** The address of the first. */
  array(items: readonly Struct[]): number {
    const size = items[0] ? layoutOf(items[0].type).size : 0;
    const address = items.length > 0 ? this.allocate(size * items.length) : 0;
    items.forEach((item, index) => {
      this.bytes(address + index * size, size).set(this.bytes(item.address, size));
    });
    return address;
  }

  /** A thorp_text, which is laid out as thorp_bytes is. */
  text(contents: string | Uint8Array): Struct {
    const bytes = typeof contents === "string" ? encoder.encode(contents) : contents;
    const data = this.allocate(bytes.length);
    this.bytes(data, bytes.length).set(bytes);
    return this.struct("thorp_text").set("data", data).set("size", bytes.length);
  }

  /** Calls a function whose last parameter takes a handle, or any other 32 bits. */
  handleFrom(name: string, ...values: Argument[]): number {
    const address = this.allocate(4);
    this.check(name, ...values, address);
    return this.view.getUint32(address, true);
  }

  /** Likewise, for a text or bytes. */
  textFrom(name: string, ...values: Argument[]): Struct {
    const answer = this.struct("thorp_text");
    this.check(name, ...values, answer.address);
    return answer;
  }
}

export class Struct {
  readonly heap: Heap;
  readonly type: string;
  readonly address: number;

  constructor(heap: Heap, type: string, address: number) {
    this.heap = heap;
    this.type = type;
    this.address = address;
  }

  /** A member that is itself a struct. */
  part(name: string): Struct {
    const [offset, type] = memberOf(this.type, name);
    return this.heap.at(type, this.address + offset);
  }

  get(name: string): number {
    const [offset, type] = memberOf(this.type, name);
    const view = this.heap.view;
    const at = this.address + offset;
    switch (type) {
      case "double":
        return view.getFloat64(at, true);
      case "float":
        return view.getFloat32(at, true);
      case "int32_t":
        return view.getInt32(at, true);
      case "int64_t":
        return Number(view.getBigInt64(at, true));
      case "uint64_t":
      case "thorp_person_id":
        return Number(view.getBigUint64(at, true));
      default:
        return view.getUint32(at, true);
    }
  }

  set(name: string, value: Argument | Struct): this {
    const [offset, type] = memberOf(this.type, name);
    const view = this.heap.view;
    const at = this.address + offset;
    if (value instanceof Struct) {
      this.heap.bytes(at, layoutOf(type).size).set(this.heap.bytes(value.address, layoutOf(type).size));
    } else if (type === "double") {
      view.setFloat64(at, Number(value), true);
    } else if (type === "float") {
      view.setFloat32(at, Number(value), true);
    } else if (type.endsWith("64_t") || type === "thorp_person_id") {
      view.setBigInt64(at, BigInt(value), true);
    } else {
      view.setUint32(at, Number(value), true);
    }
    return this;
  }

  /** Of a text or bytes: a copy. */
  toBytes(): Uint8Array {
    return this.heap.bytes(this.get("data"), this.get("size")).slice();
  }

  toText(): string {
    return this.get("size") === 0 ? "" : decoder.decode(this.heap.bytes(this.get("data"), this.get("size")));
  }

  /** Of a thorp_vec3. */
  toPoint(): [number, number, number] {
    return [this.get("x"), this.get("y"), this.get("z")];
  }
}
