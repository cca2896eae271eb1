// The names that schedule work, each with the classes that give it the colour of its kind.

const namesByKind = {
  micro: ["await", "then", "catch", "finally", "queueMicrotask"],
  tick: ["nextTick"],
  task: ["setTimeout", "setInterval", "setImmediate"],
  io: ["readFile"],
  frame: ["requestAnimationFrame"],
};

export const apiClasses = new Map(
  Object.entries(namesByKind).flatMap(([kind, names]) => names.map((name) => [name, `t-api k-${kind}`] as const)),
);
