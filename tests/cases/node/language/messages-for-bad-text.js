// JSON and code that do not parse, and objects that cannot be written.
const team = { members: [{}] };
team.members[0].team = team;
const attempts = [
  () => JSON.parse(undefined),
  () => JSON.parse('<!DOCTYPE html><html></html>'),
  () => JSON.parse('{"a": 1,\n}'),
  () => JSON.parse('[1, 2'),
  () => JSON.parse('{"a": 01}'),
  () => JSON.parse('{} x'),
  () => JSON.parse('[1e999, "\\u00e9", {"__proto__": 1}]'),
  () => JSON.stringify(team),
  () => JSON.stringify({ big: 1n }),
  () => eval('hoo bar'),
  () => eval('let a; let a'),
  () => eval('f(a;'),
  () => eval('"open'),
  () => new Function('await job()'),
  () => new RegExp('['),
];
for (const run of attempts) {
  try { console.log(run()); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
