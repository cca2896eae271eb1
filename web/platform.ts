// What the app asks of JavaScript. Its side of this is crates/app/src/platform.rs.

import { createEditor } from "./editor/editor.ts";
import { callEngine } from "./engine/supervisor.ts";

export const platform = {
  createEditor,
  callEngine(
    name: string,
    input: string,
    background: boolean,
    onReport: (json: string) => void,
    onSpent: (budgets: number) => void,
    onEnd: (failure?: string) => void,
  ): () => void {
    const call = { name, input, background, onReport, onSpent };
    return callEngine({ ...call, onEnd: (failure) => onEnd(JSON.stringify(failure)) });
  },
};
