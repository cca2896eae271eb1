import init, { start } from "loopscope-app";
import { platform } from "./platform.ts";

await init();
start(platform);
