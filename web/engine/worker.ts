// Runs the engine off the page's thread. Its supervisor is crates/app/src/supervisor.rs.

import init, { stream } from "loopscope-engine";

/** The compiled engine, the snippet and its options. */
type Request = [WebAssembly.Module, string, unknown];

addEventListener("message", async ({ data: [module, source, options] }: MessageEvent<Request>) => {
  try {
    await init({ module_or_path: module });
    stream(source, options, (entries) => postMessage({ entries }));
    postMessage("finished");
  } catch (error) {
    postMessage({ trapped: String(error) });
  }
});
