// An abort after the headers rejects the read of the body with its reason.
const controller = new AbortController();
fetch('/user.json', { signal: controller.signal })
  .then(response => { console.log(response.statusText); controller.abort('changed my mind'); return response.json(); })
  .then(user => console.log(user.name), reason => console.log('rejected', reason));
