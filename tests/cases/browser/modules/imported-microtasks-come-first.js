// An imported module runs after zero-delay timers, and its microtasks before the import settles.
import('./lib/dep.js').then(async ({ twice }) => {
  console.log('imported', twice(2));
  setTimeout(() => console.log('timer before'), 0);
  import('./lib/dep.js').then(() => console.log('imported again'));
  setTimeout(() => console.log('timer after'), 0);
});
setTimeout(() => console.log('timer'), 0);
