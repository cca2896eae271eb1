// A sibling does not wait for a top-level await, but the importer does. import() of a file needs no turn of the loop.
import one from './slow.mjs';
import { two } from './old.cjs';
import three from './config.json' with { type: 'json' };
import { createRequire } from 'node:module';
console.log(one, two, three, createRequire(import.meta.url)('./old.cjs'));
setImmediate(() => console.log('immediate'));
console.log((await import('./late.mjs')).four);
await import('./missing.mjs').catch((error) => console.log(error.code));
