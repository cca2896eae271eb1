// What the element and the two editions that it loads, light.ts and full.ts, ask of each other.

/** As `Draft` in crates/trace/src/draft.rs. */
export interface Draft {
  source: string;
  host: string;
  module: boolean;
  scenario?: unknown;
  choices?: unknown;
}

export interface Work {
  draft: Draft;
  /** Turns the draft into a comparison of both hosts. */
  compare: boolean;
}

/** A step to pause at, or whether to play. */
export type Command = number | boolean;

export interface Opening {
  /** The author's code. */
  source: string;
  step: number | undefined;
  /** What the reader has made of it. */
  work: Work | undefined;
  /** The light player that this takes over from. */
  predecessor: View | undefined;
  onStep(step: number): void;
  /** From the light player, this also asks for the full edition. */
  onWork(work: Work, isEdit: boolean): void;
}

export interface View {
  isLight: boolean;
  /** The code that it opened with, unless that is the author's. */
  source?: string;
  /** Where the reader may still be typing. */
  field?: HTMLTextAreaElement;
  hasFocus(): boolean;
  command(command: Command): void;
  retheme(): void;
  destroy(): void;
}

export interface Edition {
  /** Downloads what this element needs, and returns the function that shows it. Both fail with a sentence. */
  prepare(element: HTMLElement): Promise<(opening: Opening) => Promise<View>>;
}
