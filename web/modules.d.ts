// What web/bundle.mjs resolves: the bindings that wasm-bindgen writes, and style sheets as text.

declare module "loopscope-app" {
  export default function init(): Promise<unknown>;
  export function start(createEditor: typeof import("./editor/editor.ts").createEditor): void;
}

declare module "loopscope-engine" {
  export default function init(from: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function stream(source: string, options: unknown, onChunk: (entries: unknown[]) => void): void;
}

declare module "*.css" {
  const text: string;
  export default text;
}
