// A synchronous request holds the thread, so nothing runs until it and the script are over.
setTimeout(() => console.log('timer'), 0);
queueMicrotask(() => console.log('microtask'));
const xhr = new XMLHttpRequest(), start = performance.now();
xhr.onreadystatechange = () => console.log('state', xhr.readyState);
xhr.onload = () => console.log('load');
xhr.open('GET', '/slow.txt', false);
xhr.send();
console.log(xhr.responseText, performance.now() - start >= 79);
