// util.ts
export const twice = (n: number): number => n * 2;

// main.ts
import { twice } from './util.ts';
console.log(twice(2 as number));
