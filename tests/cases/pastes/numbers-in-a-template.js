 8: for (let i = 2; i > 0; i--) {
 9:   setTimeout(() => console.log("it's", i - 1), 0);
10: }
11: Promise.resolve([1, 2]).then((all) => console.log(`a
12: b`, ...all));
13: console.log('sync <now> & "here"');
