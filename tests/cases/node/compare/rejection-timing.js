const report = () => console.log('unhandled');
if (globalThis.process) process.on('unhandledRejection', report);
else addEventListener('unhandledrejection', report);
setTimeout(() => console.log('timer'), 0);
Promise.reject(new Error('no'));
