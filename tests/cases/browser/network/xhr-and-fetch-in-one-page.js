// A listener for load runs before the microtasks of its task, and requests settle as they arrive.
const get = url => new Promise((resolve, reject) => {
  const xhr = new XMLHttpRequest();
  xhr.open('GET', url, true);
  xhr.setRequestHeader('Accept', 'text/plain');
  xhr.onload = function () { resolve(this.responseText); console.log('load', this.status, this.statusText); };
  xhr.onloadend = () => console.log('loadend');
  xhr.send(null);
});
Promise.allSettled([get('/first.txt').then(console.log), fetch('/error').then(response => { throw response.statusText; })])
  .then(([, { reason }]) => console.log(reason));
