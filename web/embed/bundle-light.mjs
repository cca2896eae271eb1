// Bundles the light edition around the player that `cargo xtask package` has put in the folder named.

/// <reference types="node" />
import { resolve } from "node:path";
import { bundleLightEdition } from "./bundle.mjs";

await bundleLightEdition(resolve(process.argv[2] ?? "dist"));
