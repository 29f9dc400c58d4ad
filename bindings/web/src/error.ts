import { statusNumbers } from "./generated/api.js";

export type Status = keyof typeof statusNumbers;

/** All that thorp throws. Its message names the cause. */
export class ThorpError extends Error {
  override readonly name = "ThorpError";
  readonly status: Status;
  /** Of a mistake in a file. */
  readonly file: string | undefined;
  readonly line: number | undefined;

  constructor(message: string, status: Status) {
    super(message);
    this.status = status;
    const where = status === "bad_input" ? /^([^\n]+?):(\d+):/.exec(message) : null;
    this.file = where?.[1];
    this.line = where ? Number(where[2]) : undefined;
  }
}

export function statusOf(number: number): Status {
  const names = Object.keys(statusNumbers) as Status[];
  return names.find((name) => statusNumbers[name] === number) ?? "failed";
}

export function refuse(message: string): never {
  throw new ThorpError(message, "bad_argument");
}

export function asThorpError(thrown: unknown): ThorpError {
  if (thrown instanceof ThorpError) {
    return thrown;
  }
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  // It is how JavaScript tells of an array that it has no room for.
  return new ThorpError(message, thrown instanceof RangeError ? "out_of_memory" : "failed");
}
