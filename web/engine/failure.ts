// How a call ends when the engine cannot say so itself.

/** As `Ending` in crates/trace/src/ending.rs. */
export type Failure = { crashed: { message: string } } | { timedOut: { seconds: number } } | { refused: unknown };

/** Reads what the engine threw. Running out of stack or of memory is a limit, and anything else a crash. */
export function failureOf(error: unknown): Failure {
  const message = error instanceof Error ? error.message : String(error);
  // V8 and Safari throw a RangeError, and Firefox an InternalError.
  if (error instanceof Error && /call stack|too much recursion/.test(message)) return { refused: "engineStack" };
  // A panic throws its own words. Only a failed allocation aborts with none.
  const aborted = error instanceof WebAssembly.RuntimeError && /unreachable/i.test(message);
  return aborted || message === "capacity overflow" ? { refused: "memory" } : { crashed: { message } };
}
