// Runs the engine off the caller's thread, in a browser or in Node.

import init, * as engine from "loopscope-engine";
import { type Answer, node, type Order } from "./protocol.ts";

type Export = (input: string, report: (json: string) => void) => void;

const port = node ? node("node:worker_threads").parentPort : (self as unknown as MessagePort);
const answer = (message: Answer): void => port.postMessage(message);

port.addEventListener("message", async ({ data: [module, name, input] }: MessageEvent<Order>) => {
  try {
    await init({ module_or_path: module });
    (Reflect.get(engine, name) as Export)(input, answer);
    answer({ finished: true });
  } catch (error) {
    answer({ trapped: error instanceof Error ? error.message : String(error) });
  }
});
