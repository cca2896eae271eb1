// Built-ins take very different amounts of stack, and endless recursion through each is a catchable RangeError.
const routes = {
  sort: (again) => [1, 2].sort(again),
  from: (again) => Array.from([1], again),
  stringify: (again) => JSON.stringify({ list: [{ toJSON: again }] }),
  parse: (again) => JSON.parse('[[1]]', again),
  replace: (again) => 'a'.replace(/a/g, again),
  proxy: (again) => new Proxy({}, { get: again }).key,
  template: (again) => `${{ toString: again }}`,
  flatMap: (again) => [1].flatMap(again),
  groupBy: (again) => Object.groupBy([1], again),
  generator: (again) => new Set((function* () { yield again(); })()),
};
for (const [name, route] of Object.entries(routes)) {
  const again = () => route(again);
  try { again(); } catch (error) { console.log(name, error.name); }
}
