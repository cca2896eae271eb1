// An abort fires its events at once; a timeout and a failure come from tasks.
function request(name, url) {
  const xhr = new XMLHttpRequest();
  for (const type of ['load', 'error', 'abort', 'timeout']) xhr.addEventListener(type, () => console.log(name, type, xhr.readyState, xhr.status));
  xhr.open('GET', url);
  xhr.responseType = 'json';
  xhr.send();
  return xhr;
}
request('slow', '/slow.json').timeout = 250;
request('missing', '/gone.json');
const dropped = request('dropped', '/slow.json');
dropped.abort();
console.log('state', dropped.readyState);
const patient = request('patient', '/later.json');
patient.onloadend = () => console.log(patient.response.n);
