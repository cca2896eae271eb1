// What bundle.mjs resolves for the element.

declare module "loopscope-app" {
  export function embed(
    platform: typeof import("../platform.ts").platform,
    embedder: import("./full.ts").FullEmbedder,
    setup: string,
  ): () => void;
}

declare module "loopscope-player" {
  export default function init(): Promise<unknown>;
  export function traceVersion(): number;
  export function play(embedder: import("./light.ts").LightEmbedder, host: string, entries: unknown): () => void;
}
