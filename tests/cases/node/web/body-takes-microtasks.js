// Node reads a constructed body on microtasks alone, where a browser needs a task.
new Response('{"n":1}').json().then(value => console.log('json', value.n));
new Blob(['a']).arrayBuffer().then(buffer => console.log('blob', buffer.byteLength));
(async () => { for (let hop = 1; hop <= 4; hop++) { await null; console.log('hop', hop); } })();
setImmediate(() => console.log('immediate'));
