// What the supervisor and its worker say to each other.

import type { Failure } from "./failure.ts";

/** The compiled engine, the name of one of its exports, and that function's input as JSON. */
export type Order = [WebAssembly.Module, string, string];

/** As in crates/trace/src/pulse.rs. */
export type Pulse = { spent: number } | { deadline: { seconds: number; ending: Failure } } | "deadlineMet";

/** A report is JSON text. `finished` and `failure` end a call. */
export type Answer = string | { pulse: Pulse } | { finished: true; isBloated: boolean } | { failure: Failure };

/** Set only in Node. It is looked up, not imported, so that bundlers have nothing to resolve. */
export const node = (globalThis as { process?: { getBuiltinModule?: NodeModules } }).process?.getBuiltinModule;

interface NodeModules {
  (name: "node:fs/promises"): { readFile(file: URL): Promise<BufferSource> };
  (name: "node:worker_threads"): {
    parentPort: MessagePort;
    Worker: new (file: URL, options: { execArgv: string[]; resourceLimits: { stackSizeMb: number } }) => NodeWorker;
  };
}

interface NodeWorker {
  on(event: "message", listener: (answer: Answer) => void): void;
  on(event: "error", listener: (error: unknown) => void): void;
  postMessage(order: Order): void;
  terminate(): void;
  unref(): void;
}
