// Makes calls of the engine in a worker, one at a time, and gives each an end however the engine fares.

import type { Answer } from "./protocol.ts";
import { compile, spawn, type Thread } from "./thread.ts";

/** As `Ending` in crates/trace/src/ending.rs. */
export type Failure = { crashed: { message: string } } | { timedOut: { seconds: number } };

export interface Call {
  /** An export of crates/engine. */
  name: string;
  /** JSON. */
  input: string;
  /** Nobody is waiting for it, so other calls go first. */
  background?: boolean;
  onReport(json: string): void;
  onEnd(failure?: Failure): void;
}

const WATCHDOG_SECONDS = 30;
/** A call that takes longer keeps its worker, and those that wait get another. */
const PATIENCE_MILLIS = 1500;
const MAX_WORKERS = 4;

interface Seat {
  thread: Thread;
  call?: Call;
  isSlow: boolean;
  timers: ReturnType<typeof setTimeout>[];
}

const waiting: Call[] = [];
const seats = new Set<Seat>();
/** The engine is fetched and compiled once, and handed to each new worker. */
let compiled: Promise<WebAssembly.Module> | undefined;

/** Returns a function that drops the call, and stops the engine if it has begun. */
export function callEngine(call: Call): () => void {
  waiting.push(call);
  void dispatch();
  return () => {
    if (waiting.includes(call)) waiting.splice(waiting.indexOf(call), 1);
    for (const seat of seats) if (seat.call === call) vacate(seat, false);
  };
}

async function dispatch(): Promise<void> {
  if (waiting.length === 0) return;
  try {
    const engine = await (compiled ??= compile());
    const call = waiting.find(({ background }) => !background) ?? waiting[0];
    const seat = call && freeSeat();
    if (seat) begin(seat, engine, call);
  } catch (error) {
    // After a failed download the next call tries again.
    compiled = undefined;
    for (const call of waiting.splice(0)) call.onEnd({ crashed: { message: String(error) } });
  }
}

function freeSeat(): Seat | undefined {
  const all = [...seats];
  const idle = all.find((seat) => !seat.call);
  if (idle || all.length >= MAX_WORKERS || all.some((seat) => !seat.isSlow)) return idle;
  const seat: Seat = { thread: spawn((answer) => receive(seat, answer)), isSlow: false, timers: [] };
  seats.add(seat);
  return seat;
}

function begin(seat: Seat, engine: WebAssembly.Module, call: Call): void {
  waiting.splice(waiting.indexOf(call), 1);
  seat.call = call;
  seat.timers = [
    setTimeout(() => {
      seat.isSlow = true;
      void dispatch();
    }, PATIENCE_MILLIS),
    setTimeout(() => end(seat, { timedOut: { seconds: WATCHDOG_SECONDS } }), WATCHDOG_SECONDS * 1000),
  ];
  seat.thread.postMessage([engine, call.name, call.input], []);
}

function receive(seat: Seat, answer: Answer): void {
  if (typeof answer === "string") seat.call?.onReport(answer);
  else if (seats.has(seat)) end(seat, "trapped" in answer ? { crashed: { message: answer.trapped } } : undefined);
}

function end(seat: Seat, failure?: Failure): void {
  const { call } = seat;
  // Back to one worker, once the slow calls are over.
  vacate(seat, !failure && [...seats].every((other) => other === seat || other.isSlow));
  call?.onEnd(failure);
}

function vacate(seat: Seat, keepsWorker: boolean): void {
  seat.timers.forEach(clearTimeout);
  Object.assign(seat, { call: undefined, isSlow: false });
  if (!keepsWorker) {
    seat.thread.terminate();
    seats.delete(seat);
  }
  void dispatch();
}
