Promise.resolve().then(() => console.log('then'));
process.nextTick(() => console.log('tick'));
