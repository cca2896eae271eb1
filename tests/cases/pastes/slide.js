What does this print?
for (let i = 2; i > 0; i--) {
  setTimeout(() => console.log("it's", i - 1), 0);
}
Promise.resolve([1, 2]).then((all) => console.log(`a
b`, ...all));
console.log('sync <now> & "here"');
Output:
sync
