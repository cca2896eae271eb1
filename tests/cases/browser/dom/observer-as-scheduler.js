// A text node and an observer make a microtask scheduler, as promise libraries once did.
const node = document.createTextNode('');
let turns = 0;
new MutationObserver(() => {
  console.log('turn', ++turns);
  Promise.resolve().then(() => console.log('then', turns));
  if (turns < 3) node.data = String(turns);
}).observe(node, { characterData: true });
setTimeout(() => console.log('timer'), 0);
node.data = 'go';
queueMicrotask(() => console.log('microtask'));
