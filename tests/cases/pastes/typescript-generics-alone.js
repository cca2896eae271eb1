new Promise<string>((resolve) => setTimeout(resolve, 1, 'timer')).then(console.log);
console.log('sync');
