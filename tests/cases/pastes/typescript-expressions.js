type Pair<A, B> = [first: A, second?: B];
declare const absent: number;
declare function nowhere(): void;
declare enum Gone { A }
namespace Types { export type Id = string; }
function pick(value: string): string;
function pick(value: number): number;
function pick(this: void, value: unknown, /* why? */ { a }: { a?: 1 } = {}, ...rest: never[]) { return value; }
let late!: number, 名前: '名前😀' = '名前😀';
(late as number) = 1;
late!++;
const settings = { ms: 5 } as const satisfies object
;[1].forEach((n?: number): n is 1 => !console.log(n!));
const list = [3] as number[]
(() => console.log('own statement'))();
const wide = async <
  T,
>(value: T): Promise<
  T
> => value;
const bound = pick<number>;
const back = () => { return <T
,>(value: T) => value; };
try { throw 1; } catch (error: unknown) { console.log(error); }
wide<string>('wide').then(console.log);
console.log(late, 名前, settings?.ms!, list, bound(2), back()(4), typeof absent, String.raw<string>`a`);
