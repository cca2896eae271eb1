import init, { start } from "loopscope-app";
import { createEditor } from "./editor/editor.ts";

await init();
start(createEditor);
