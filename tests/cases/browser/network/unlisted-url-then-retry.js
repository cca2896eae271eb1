// A request that fails rejects from a task, and a retry can follow.
async function load(...urls) {
  for (const url of urls) {
    try { return await (await fetch(url)).json(); } catch (error) { console.log(url, error.name, error.message); }
  }
}
load('/gone.json', '/user.json?retry=1').then(user => console.log(user.name));
Promise.resolve().then(() => console.log('microtask'));
