// A string body is queued by the read itself, but a blob comes after a timer set on the next line.
setTimeout(() => {
  new Blob(['blob']).text().then(console.log);
  new Response('string').text().then(console.log);
  new Response().text().then(() => console.log('no body'));
  setTimeout(() => console.log('timer'), 0);
}, 100);
