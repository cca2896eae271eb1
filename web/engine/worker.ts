// Runs the engine off the caller's thread, in a browser or in Node.

import init, * as engine from "loopscope-engine";
import { failureOf } from "./failure.ts";
import { type Answer, node, type Order } from "./protocol.ts";

type Export = (input: string, report: (json: string) => void, pulse: (json: string) => void) => void;

/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const BLOATED_BYTES = 512 << 20;

const port = node ? node("node:worker_threads").parentPort : (self as unknown as MessagePort);
const answer = (message: Answer): void => port.postMessage(message);

port.addEventListener("message", async ({ data: [module, name, input] }: MessageEvent<Order>) => {
  try {
    const { memory } = await init({ module_or_path: module });
    (Reflect.get(engine, name) as Export)(input, answer, (json) => answer({ pulse: JSON.parse(json) }));
    answer({ finished: true, isBloated: memory.buffer.byteLength > BLOATED_BYTES });
  } catch (error) {
    // A trap on the engine's larger stack comes as a promise that it rejects.
    answer({ failure: failureOf(error instanceof Promise ? await error.catch((cause: unknown) => cause) : error) });
  }
});
