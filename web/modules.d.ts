// What web/bundle.mjs resolves: the bindings that wasm-bindgen writes, and style sheets as text.

declare module "loopscope-app" {
  export default function init(): Promise<unknown>;
  export function start(platform: typeof import("./platform.ts").platform & typeof import("./language.ts")): void;
}

declare module "loopscope-engine" {
  export default function init(from: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "loopscope-messages" {
  export const english: string;
  /** By language. */
  export const translations: Map<string, URL>;
}
