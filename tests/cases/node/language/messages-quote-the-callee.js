// V8 quotes what was called in a form of its own.
const user = { age: 3, tags: [1], self() { return this; } }, key = 'age';
const attempts = [
  () => user['age'](),
  () => user[key](),
  () => user.tags[user.age - 3](),
  () => user.self(1, 2).greet(),
  () => user?.greet(),
  () => user?.tags.sum(),
  () => user.age`text`,
  () => 'text'.push(),
  () => [1, 'a'].sum(),
  () => new Map().push(),
  () => (user.nick || user.age)(),
  () => (function () {})()(),
  () => Promise.resolve().then(() => {}).cath(),
  () => new user.self(),
  () => Map(),
  () => [1].map('a'),
  () => { const { get } = new Map(); get(1); },
];
for (const run of attempts) {
  try { console.log(run()); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
