// Makes calls of the engine in a worker, one at a time, and gives each an end however the engine fares.

import type { Failure } from "./failure.ts";
import type { Answer, Pulse } from "./protocol.ts";
import { compile, spawn, type Thread } from "./thread.ts";

export interface Call {
  /** An export of crates/engine. */
  name: string;
  /** JSON. */
  input: string;
  /** Nobody is waiting for it, so other calls go first. */
  background?: boolean;
  onReport(json: string): void;
  /** How many ordinary budgets the run has spent. */
  onSpent?(budgets: number): void;
  onEnd(failure?: Failure): void;
}

/** For each ordinary budget that a call spends. */
const WATCHDOG_SECONDS = 30;
/** A call that takes longer keeps its worker, and those that wait get another. */
const PATIENCE_MILLIS = 1500;
const MAX_WORKERS = 4;

interface Seat {
  thread: Thread;
  call?: Call;
  isSlow: boolean;
  /** The whole budgets that the call has spent. */
  budgets: number;
  timers: Partial<Record<"patience" | "watchdog" | "deadline", ReturnType<typeof setTimeout>>>;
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
  const seat: Seat = { thread: spawn((answer) => receive(seat, answer)), isSlow: false, budgets: 0, timers: {} };
  seats.add(seat);
  return seat;
}

function begin(seat: Seat, engine: WebAssembly.Module, call: Call): void {
  waiting.splice(waiting.indexOf(call), 1);
  seat.call = call;
  seat.timers.patience = setTimeout(() => {
    seat.isSlow = true;
    void dispatch();
  }, PATIENCE_MILLIS);
  setWatchdog(seat, 0);
  seat.thread.postMessage([engine, call.name, call.input], []);
}

function setWatchdog(seat: Seat, budgets: number): void {
  seat.budgets = budgets;
  clearTimeout(seat.timers.watchdog);
  const timedOut = { seconds: WATCHDOG_SECONDS };
  seat.timers.watchdog = setTimeout(() => end(seat, { timedOut }), WATCHDOG_SECONDS * 1000);
}

function receive(seat: Seat, answer: Answer): void {
  if (!seats.has(seat)) return;
  if (typeof answer === "string") seat.call?.onReport(answer);
  else if ("pulse" in answer) follow(seat, answer.pulse);
  else if ("failure" in answer) end(seat, answer.failure);
  else end(seat, undefined, answer.isBloated);
}

function follow(seat: Seat, pulse: Pulse): void {
  if (pulse === "deadlineMet") clearTimeout(seat.timers.deadline);
  else if ("deadline" in pulse) {
    seat.timers.deadline = setTimeout(() => end(seat, pulse.deadline.ending), pulse.deadline.seconds * 1000);
  } else {
    if (pulse.spent >= seat.budgets + 1) setWatchdog(seat, Math.floor(pulse.spent));
    seat.call?.onSpent?.(pulse.spent);
  }
}

function end(seat: Seat, failure?: Failure, isBloated = false): void {
  const { call } = seat;
  // Back to one worker, once the slow calls are over.
  vacate(seat, !failure && !isBloated && [...seats].every((other) => other === seat || other.isSlow));
  call?.onEnd(failure);
}

function vacate(seat: Seat, keepsWorker: boolean): void {
  Object.values(seat.timers).forEach(clearTimeout);
  Object.assign(seat, { call: undefined, isSlow: false });
  if (!keepsWorker) {
    seat.thread.terminate();
    seats.delete(seat);
  }
  void dispatch();
}
