// A failure is reported with the store that it happened in; the end of the process has none.
const storage = new (require('node:async_hooks').AsyncLocalStorage)();
for (const name of ['unhandledRejection', 'uncaughtException', 'beforeExit', 'exit']) process.on(name, () => console.log(name, storage.getStore()));
storage.run('rejecter', () => Promise.reject(new Error('one')));
storage.run('thrower', () => setTimeout(() => { throw new Error('two'); }, 5));
storage.run('last', () => setTimeout(() => {}, 60));
