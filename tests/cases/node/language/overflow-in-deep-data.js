// Whatever walks a very deep object throws a catchable RangeError.
let list = null;
for (let i = 0; i < 20000; i++) list = { next: list };
for (const walk of [structuredClone, JSON.stringify]) {
  try { walk(list); } catch (error) { console.log(walk.name, error.name); }
}
