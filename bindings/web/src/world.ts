import { answerAt, bodiesAt, clockOf, eventOf, roomFor } from "./answers.js";
import { ThorpError, refuse } from "./error.js";
import { FieldWriter, millisecondsOf, refuseUnknown, wholeOf } from "./fields.js";
import { type Commands, Lane, type Questions, WorldFlag } from "./generated/api.js";
import { commands, questions } from "./generated/calls.js";
import { type Heap, type Struct, layoutOf } from "./heap.js";
import type { CommandShape, QuestionShape } from "./shapes.js";
import { type MadeTown, townOfFiles, townOfSave } from "./town_maker.js";
import type { Bodies, Clock, Facts, Ticket, TownEvent, TownSource, WorldOptions } from "./types.js";

const sourceOptions = ["town", "files", "mods", "cell", "collision"];
const eventsAtOnce = 64;
/** Of events that nobody has taken, so many of the latest that may be dropped are kept. */
const mostMinorEvents = 20000;

/** A town that runs on the calling thread, whenever it is stepped. */
export type World = WorldCore & Commands & Questions;

export class WorldCore {
  readonly #heap: Heap;
  #town: MadeTown;
  #handle: number;
  #hasCommands = false;
  /** Each with its number in the order of all events. */
  #crucial: [number, TownEvent][] = [];
  #minor: [number, TownEvent][] = [];

  private constructor(heap: Heap, town: MadeTown, handle: number) {
    this.#heap = heap;
    this.#town = town;
    this.#handle = handle;
    for (const [name, shape] of Object.entries(commands)) {
      Object.assign(this, { [name]: (fields: unknown = {}) => this.#send(shape, fields) });
    }
    for (const [name, shape] of Object.entries(questions)) {
      Object.assign(this, { [name]: (fields: unknown = {}) => this.#read((reader) => this.#ask(reader, shape, fields)) });
    }
  }

  /** @internal */
  static open(heap: Heap, options: WorldOptions): World {
    refuseUnknown(options, [...sourceOptions, "seed", "people", "save", "records", "keepsDiary"]);
    if (options.save !== undefined && !(options.save instanceof Uint8Array && options.save.length > 0)) {
      throw new ThorpError("the save is empty, or is no Uint8Array", "bad_input");
    }
    return heap.scoped(() => {
      const def = heap.struct("thorp_world_def").set("seed", wholeOf("seed", options.seed ?? 1, "id"));
      def.set("people", wholeOf("people", options.people ?? 2 ** 32 - 1, "count"));
      def.set("flags", (options.records ? WorldFlag.records : 0) | (options.keepsDiary ? WorldFlag.keepsDiary : 0));
      const save = options.save && heap.text(options.save);
      const town = save && options.town === undefined ? townOfSave(heap, save) : townOfFiles(heap, options);
      try {
        def.set("town", town.handle).set("save", save ?? def.part("save"));
        return new WorldCore(heap, town, heap.handleFrom("thorp_world_create", def.address)) as World;
      } catch (thrown) {
        heap.call("thorp_town_destroy", town.handle);
        throw thrown;
      }
    });
  }

  get facts(): Facts {
    return this.#town.facts;
  }

  get clock(): Clock {
    return this.#call(() => clockOf(this.#copyView(0, 0)));
  }

  /** As of the latest tick. */
  bodies(): Bodies {
    return this.#call(() => {
      const count = this.#copyView(0, 0).get("body_count");
      const first = this.#heap.allocate(count * layoutOf("thorp_body").size);
      this.#copyView(first, count);
      return bodiesAt(this.#heap.view, first, count);
    });
  }

  /** Runs the commands that were sent, and then whole ticks until so much time has passed. */
  step(seconds: number): void {
    const start = this.clock.seconds;
    for (let left = millisecondsOf("seconds", seconds); !this.#stepBy(left); ) {
      left = millisecondsOf("seconds", Math.max(0, start + seconds - this.clock.seconds));
    }
  }

  /** All that has happened since this was last called, in order. */
  takeEvents(): TownEvent[] {
    this.#call(() => {
      this.#collectEvents();
    });
    const all = [...this.#crucial.splice(0), ...this.#minor.splice(0)];
    return all.sort((one, other) => one[0] - other[0]).map(([, event]) => event);
  }

  /** What is well formed and still cannot work, each as "file:line: cause". */
  problems(): string[] {
    return this.#call(() => JSON.parse(this.#heap.textFrom("thorp_town_problems", this.#town.handle).toText()) as string[]);
  }

  /** Every text that a player can read, as a gettext template. */
  texts(): string {
    return this.#call(() => this.#heap.textFrom("thorp_town_texts", this.#town.handle).toText());
  }

  /** The native library reads it too. */
  save(): Uint8Array {
    return this.#read((reader) => this.#heap.textFrom("thorp_reader_save", reader).toBytes());
  }

  /** With `records`: the next piece of a recording, for `thorp replay`. The pieces so far make a whole one. */
  takeRecording(): Uint8Array {
    this.#read((reader) => {
      this.#heap.check("thorp_reader_mark_recording", reader);
    });
    return this.#call(() => this.#heap.textFrom("thorp_world_take_recording", this.#handle).toBytes());
  }

  /** Goes on with the same people, in other files. If those are refused, nothing changes. */
  reload(source: TownSource): void {
    refuseUnknown(source, sourceOptions);
    this.#call(() => {
      let spare = townOfFiles(this.#heap, source);
      try {
        const ticket = this.#ticketFrom("thorp_world_reload", spare.handle);
        this.step(0);
        const refusal = this.#crucial.find(([, event]) => event.ticket === ticket && event.kind === "command_failed");
        if (refusal) {
          this.#crucial.splice(this.#crucial.indexOf(refusal), 1);
          throw new ThorpError(refusal[1].text, "bad_input");
        }
        [this.#town, spare] = [spare, this.#town];
      } finally {
        this.#heap.call("thorp_town_destroy", spare.handle);
      }
    });
  }

  /** From now on, what is said is in the language of this gettext PO text; or, with "", as it was written. */
  setLanguage(po: string): void {
    this.#call(() => {
      this.#heap.check("thorp_world_set_language", this.#handle, this.#heap.text("translation").address, this.#heap.text(po).address);
    });
  }

  close(): void {
    if (this.#handle !== 0) {
      this.#heap.call("thorp_world_destroy", this.#handle);
      this.#heap.call("thorp_town_destroy", this.#town.handle);
      this.#handle = 0;
    }
  }

  #call<Result>(work: () => Result): Result {
    return this.#handle !== 0 ? this.#heap.scoped(work) : refuse("the town has been closed");
  }

  /** False if it had to stop short for its events to be taken. */
  #stepBy(milliseconds: bigint): boolean {
    return this.#call(() => {
      this.#hasCommands = false;
      try {
        this.#heap.check("thorp_world_step", this.#handle, milliseconds);
        return true;
      } catch (thrown) {
        if (thrown instanceof ThorpError && thrown.status === "busy") {
          return false;
        }
        throw thrown;
      } finally {
        this.#collectEvents();
      }
    });
  }

  #collectEvents(): void {
    const { size } = layoutOf("thorp_event");
    const first = this.#heap.allocate(size * eventsAtOnce);
    for (const [lane, kept] of [[Lane.crucial, this.#crucial], [Lane.background, this.#minor]] as const) {
      for (let count = 1; count > 0; ) {
        count = this.#heap.handleFrom("thorp_world_take_events", this.#handle, lane, first, eventsAtOnce, size);
        for (let index = 0; index < count; ++index) {
          const event = this.#heap.at("thorp_event", first + index * size);
          kept.push([event.get("sequence"), eventOf(event, this.facts)]);
        }
      }
    }
    this.#minor.splice(0, this.#minor.length > 2 * mostMinorEvents ? this.#minor.length - mostMinorEvents : 0);
  }

  #copyView(bodies: number, capacity: number): Struct {
    const view = this.#heap.struct("thorp_view");
    this.#heap.check("thorp_world_copy_view", this.#handle, view.address, bodies, capacity, layoutOf("thorp_body").size);
    return view;
  }

  /** If the lane of commands is full, those in it are run first. */
  #ticketFrom(cFunction: string, ...values: (number | bigint)[]): Ticket {
    const ticket = this.#heap.struct("thorp_person_id"); // Any 64 bits will do.
    if (this.#heap.call(cFunction, this.#handle, ...values, ticket.address) !== 0) {
      this.step(0);
      this.#heap.check(cFunction, this.#handle, ...values, ticket.address);
    }
    this.#hasCommands = true;
    return ticket.get("bits");
  }

  #send(shape: CommandShape, given: unknown): Ticket {
    return this.#call(() => {
      const writer = new FieldWriter(this.#heap, this.facts);
      const values = writer.valuesOf(shape.fields, given, shape.flagWord);
      if (shape.definition === "") {
        const fieldOf = (name: string) => shape.fields.find((field) => field.member === name && field.type !== "flag");
        return this.#ticketFrom(shape.cFunction, ...shape.parameters.map((name) => writer.parameterOf(values.get(name), fieldOf(name))));
      }
      const def = this.#heap.struct(shape.definition);
      values.forEach((value, member) => def.set(member, value));
      return this.#ticketFrom(shape.cFunction, def.address);
    });
  }

  /** A question sees the commands that were sent before it. */
  #read<Result>(work: (reader: number) => Result): Result {
    if (this.#hasCommands) {
      this.step(0);
    }
    return this.#call(() => {
      const reader = this.#heap.handleFrom("thorp_world_begin_read", this.#handle, 0);
      try {
        return work(reader);
      } finally {
        this.#heap.call("thorp_reader_end", reader);
      }
    });
  }

  #ask(reader: number, shape: QuestionShape, given: unknown): unknown {
    const heap = this.#heap;
    const lookUp = (question: string) => (key: string) => this.#ask(reader, questions[question] ?? shape, { key }) as number;
    const writer = new FieldWriter(heap, { zones: this.facts.zones, personId: lookUp("findPerson"), place: lookUp("findPlace") });
    const values = writer.valuesOf(shape.fields, given);
    const rooms = shape.answers.map((answer) => ({ ...answer, address: roomFor(heap, answer.type) }));
    const addresses = rooms.map((room) => room.address);
    const parameters = shape.fields.map((field) => {
      const value = writer.parameterOf(values.get(field.member), field);
      if (field.type !== "cursor") {
        return value;
      }
      const { address } = heap.struct("thorp_person_id").set("bits", value);
      rooms.push({ ...field, address });
      return address;
    });
    heap.check(shape.cFunction, reader, ...parameters, ...addresses);
    const answers = rooms.map((room) => [room.name, answerAt(heap, room.type, room.address, this.facts)] as const);
    return answers.length === 1 ? answers[0]?.[1] : Object.fromEntries(answers);
  }
}
