// The package's entry: runs a snippet in the model, from a browser or from Node.

import { callEngine } from "./engine/supervisor.ts";

/** The world around the snippet. Times are in milliseconds. */
export interface Scenario {
  html?: string;
  clicks?: { selector: string; at?: number }[];
  responses?: { url: string; after?: number; status?: number | null; body?: string }[];
  files?: Record<string, string>;
  traffic?: { path?: string | null; at?: number; every?: number; count?: number | null }[];
}

export interface RunOptions {
  /** The default is `"browser"`. */
  host?: "browser" | "node";
  /** When unset, the snippet is a module only if it parses as nothing else. */
  module?: boolean | null;
  scenario?: Scenario;
  /** How many times the ordinary budget the run may spend. */
  budget?: number;
  /** Adds to the scenario the elements, clicks, responses and files that the snippet refers to and it lacks. */
  standIns?: boolean;
}

/** A stretch of the snippet, in UTF-16 units. Lines count from 1. */
export interface Span {
  start: number;
  end: number;
  line: number;
}

export type Ending =
  | "idle"
  | { exited: { status: number; why: string } }
  | { stillWaiting: { count: number } }
  | { syntaxError: { message: string; span: Span } }
  | { notModelled: { name: string; span: Span | null } }
  | { runaway: { culprit: string; span: Span | null } }
  | { refused: unknown }
  | { crashed: { message: string } }
  | { timedOut: { seconds: number } };

export interface Entry {
  /** Virtual nanoseconds since the script began. */
  at: number;
  span?: Span;
  event: string | { logged?: { level: string; text: string }; ended?: Ending; [kind: string]: unknown };
}

/** What `loopscope trace` writes, and `<loop-scope trace>` plays. */
export interface Trace {
  version: number;
  source: string;
  options: RunOptions;
  entries: Entry[];
}

export interface RunResult {
  /** The lines of standard output. */
  output: string[];
  ending: Ending;
  trace: Trace;
}

/** Whatever the snippet does, this resolves with an ending. It rejects on bad options, or if the engine cannot load. */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  const trace = await record(JSON.stringify({ source, options }));
  const events = trace.entries.flatMap(({ event }) => (typeof event === "string" ? [] : [event]));
  const output = events.map(({ logged }) => (logged?.level === "log" ? logged.text : "")).join("").split("\n");
  if (output.at(-1) === "") output.pop();
  return { output, ending: events.at(-1)?.ended as Ending, trace };
}

function record(input: string): Promise<Trace> {
  return new Promise((resolve, reject) => {
    let trace: Trace | undefined;
    callEngine({
      name: "trace",
      input,
      onReport(json) {
        if (trace) for (const entry of JSON.parse(json)) trace.entries.push(entry);
        else trace = JSON.parse(json);
      },
      onEnd(failure) {
        if (!trace) return reject(new Error(failure && "crashed" in failure ? failure.crashed.message : "timed out"));
        if (failure) trace.entries.push({ at: trace.entries.at(-1)?.at ?? 0, event: { ended: failure } });
        resolve(trace);
      },
    });
  });
}
