// Loads the engine and starts its worker, in a browser or in Node.

import { failureOf } from "./failure.ts";
import { type Answer, node, type Order } from "./protocol.ts";

export interface Thread {
  postMessage(order: Order, transfer: []): void;
  terminate(): void;
}

/** A browser's worker has about one, and what the engine can nest is tuned to that. */
const NODE_STACK_MEGABYTES = 8;

export async function compile(): Promise<WebAssembly.Module> {
  const file = new URL("./loopscope-engine_bg.wasm", import.meta.url);
  if (node) return WebAssembly.compile(await node("node:fs/promises").readFile(file));
  return WebAssembly.compileStreaming(fetch(file));
}

/** A worker that fails by itself answers as a trap does. */
export function spawn(onAnswer: (answer: Answer) => void): Thread {
  const file = new URL("./worker.js", import.meta.url);
  return node ? spawnInNode(node, file, onAnswer) : spawnInBrowser(file, onAnswer);
}

function spawnInNode(modules: NonNullable<typeof node>, file: URL, onAnswer: (answer: Answer) => void): Thread {
  const { Worker } = modules("node:worker_threads");
  // The caller's own flags, such as --input-type, are not meant for this file.
  const worker = new Worker(file, { execArgv: [], resourceLimits: { stackSizeMb: NODE_STACK_MEGABYTES } });
  worker.on("message", onAnswer);
  worker.on("error", (error) => onAnswer({ failure: failureOf(error) }));
  // During a call, the watchdog keeps the process alive.
  worker.unref();
  return worker;
}

function spawnInBrowser(file: URL, onAnswer: (answer: Answer) => void): Thread {
  // A worker's script must be of the page's own origin, but it can import one that is not.
  const isForeign = file.origin !== location.origin;
  const importer = () => new Blob([`import ${JSON.stringify(file)}`], { type: "text/javascript" });
  const worker = new Worker(isForeign ? URL.createObjectURL(importer()) : file, { type: "module" });
  const hint = isForeign ? "; from another origin, the page's Content Security Policy must allow worker-src blob:" : "";
  worker.addEventListener("message", ({ data }) => onAnswer(data));
  worker.addEventListener("error", () => onAnswer({ failure: failureOf(`${file} failed to load or run${hint}`) }));
  return worker;
}
