// Where the test sites are built and served.

import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const WORK = join(ROOT, "target/embed");
/** Each site is in a folder of its own, so none is at the root of its origin. */
export const SERVED = join(WORK, "served");
/** The tarball, installed. */
export const PACKAGE = join(WORK, "node_modules/loopscope");

export const PORT = Number(process.env.E2E_PORT ?? 4817) + 1;
export const SITES = `http://127.0.0.1:${PORT}`;
/** Loopscope's own site, on another origin. */
export const APP = `http://127.0.0.1:${PORT + 1}`;

/** What the sites' order.json is a trace of. */
export const TRACED = `console.log('start');
setTimeout(() => console.log('timer'), 0);
Promise.resolve().then(() => console.log('promise'));`;
