interface Named { name: string }
abstract class Job<T = void> implements Named, Iterable<T> {
  declare readonly kind: string;
  public static count: number = 0;
  protected abstract run(): T;
  abstract size: number;
  name!: string;
  note?: string;
  private readonly id = Job.count + 1
  public ['computed']() { return this.id; }
  [key: string]: unknown;
  get: number
  plain() { return 'plain'; }
  static override?: boolean;
  describe?<U>(this: Job<T>, extra?: U): string;
  *[Symbol.iterator](): Iterator<T> { yield this.run(); }
}
class Quick extends Job<number> {
  size = 1;
  constructor();
  constructor(size?: number) { super(); }
  protected override async later(): Promise<void> { await null; console.log('later'); }
  protected override run(): number { return 7; }
}
const job = new Quick();
(job as any).later();
console.log(Object.keys(job), [...job], job.computed(), job.plain());
