// Mistakes with promises reject in V8's words.
const one = Promise.resolve(1);
const attempts = [
  () => Promise.all(one, one),
  () => Promise.all(),
  () => Promise.race(null),
  () => Promise.any([]),
  () => { const cycle = one.then(() => cycle); return cycle; },
  () => one.then(() => one.missing()),
  async () => { const { resolve } = Promise; resolve(); },
  async () => { for await (const x of one); },
  async () => { const { data } = await Promise.resolve(); },
];
(async () => {
  for (const run of attempts) await run().catch((e) => console.log(`${e.name}: ${e.message}`));
})();
