// Polling with a timeout beside an XHR wrapped in a promise.
const get = url => new Promise((resolve, reject) => {
  const xhr = new XMLHttpRequest();
  xhr.open('GET', url, true);
  xhr.onreadystatechange = function () { if (this.readyState == 4) (this.status == 200 ? resolve : reject)(this.responseText); };
  xhr.send();
});
(async () => {
  for (let attempt = 1; attempt <= 2; attempt++) {
    const { ok, status } = await fetch('/status');
    console.log(attempt, ok, status);
  }
  const results = await Promise.allSettled([get('/user.json').then(JSON.parse), get('/status')]);
  console.log(results.map(({ status, value, reason }) => `${status} ${value?.name ?? reason}`).join());
})();
console.log('asked');
