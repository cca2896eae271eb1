// engine262 with no tracing, and just enough of a host for the benchmark's snippets: a console, microtasks and timers.

import * as engine from "@engine262/engine262";

const { Agent, Call, CreateBuiltinFunction, CreateDataProperty, ManagedRealm, OrdinaryObjectCreate, ToString, Value } = engine;

/** Runs `source` in a fresh realm, as each of our runs does, and returns the lines that it logs. */
export function runOnEngine262(source: string): string[] {
  const agent = new Agent({ eventLoopRunType: "manual" });
  engine.setSurroundingAgent(agent);
  const realm = new ManagedRealm();
  const lines: string[] = [];
  const timers: { due: number; job: engine.Job }[] = [];
  let now = 0;

  const jobOf = (callback: engine.Value): engine.Job => ({
    queueName: "host",
    callerRealm: realm,
    callerScriptOrModule: Value.null,
    job: () => Call(callback, Value.undefined, []),
  });
  const define = (owner: engine.ObjectValue, name: string, value: engine.Value) =>
    engine.skipDebugger(CreateDataProperty(owner, Value(name), value));

  const leave = realm.pushTopContext();
  const pageConsole = OrdinaryObjectCreate(Value.null);
  define(realm.GlobalObject, "console", pageConsole);
  define(pageConsole, "log", CreateBuiltinFunction.from(function* (...values) {
    const words = [];
    for (const value of values) words.push(engine.ValueOfNormalCompletion(yield* ToString(value)));
    lines.push(words.map((word) => (typeof word === "string" ? word : word.stringValue())).join(" "));
  }));
  define(realm.GlobalObject, "queueMicrotask", CreateBuiltinFunction.from((callback) => agent.jobQueue.enqueuePromiseJob(jobOf(callback))));
  define(realm.GlobalObject, "setTimeout", CreateBuiltinFunction.from((callback, delay) => {
    timers.push({ due: now + (delay?.value ?? 0), job: jobOf(callback) });
    timers.sort((a, b) => a.due - b.due);
  }));
  leave?.();

  const run = (job: engine.Job) => engine.runSingleJobInQueue(job, () => lines.push("uncaught"), () => {});
  const drain = () => {
    for (let job; (job = agent.jobQueue.shift()); ) run(job);
  };
  realm.evaluateScriptSkipDebugger(source);
  drain();
  for (let timer; (timer = timers.shift()); drain()) {
    now = timer.due;
    run(timer.job);
  }
  return lines;
}
