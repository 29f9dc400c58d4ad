// The shapes of the generated tables.

/** Of a C struct. Each member has its offset and its C type. */
export interface Layout {
  size: number;
  members: Readonly<Record<string, readonly [number, string]>>;
}

/** A field or an answer, as interface/README.md describes them. */
export interface FieldShape {
  name: string;
  /** Its name in C. */
  member: string;
  type: string;
  isOptional?: boolean;
  /** What C is given if it is left out. */
  usual?: number;
  count?: string;
  bit?: number;
  impliedBy?: string;
  choices?: Readonly<Record<string, number>>;
}

export interface CommandShape {
  cFunction: string;
  /** The struct that holds its fields; empty if they are parameters. */
  definition: string;
  flagWord: string;
  parameters: readonly string[];
  fields: readonly FieldShape[];
}

export interface QuestionShape {
  cFunction: string;
  fields: readonly FieldShape[];
  answers: readonly FieldShape[];
}
