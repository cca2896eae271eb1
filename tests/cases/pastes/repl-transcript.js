Welcome to Node.js v24.16.0.
Type ".help" for more information.
> for (let i = 2; i > 0; i--) {
...   setTimeout(() => console.log("it's", i - 1), 0);
... }
undefined
> Promise.resolve([1, 2]).then((all) => console.log(`a
... b`, ...all));
undefined
> console.log('sync <now> & "here"');
