import type { Stats } from 'node:fs';
import { type TimerOptions, setTimeout as sleep } from 'node:timers/promises';
export type Ms = number;
export interface Options { ms: Ms }
export default interface Other {}
export const options: Options = { ms: 1 };
export { type Stats };
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('job'));
console.log(await sleep<string>(options.ms, 'slept'));
