import init, { start } from "loopscope-app";
import { loadLanguage } from "./language.ts";
import { platform } from "./platform.ts";

await init();
start({ ...platform, loadLanguage });
// Where the browser refuses a service worker, the page still works online.
navigator.serviceWorker?.register("offline.js").catch(() => {});
