// A retry loop with growing delays, raced against a deadline.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let calls = 0;
const flaky = async () => { if (++calls < 3) throw new Error(`attempt ${calls} failed`); return { ok: true, calls }; };
async function retry(task, delay = 20) {
  try { return await task(); } catch ({ message }) { console.log(message); await sleep(delay); return retry(task, delay * 2); }
}
Promise.race([retry(flaky), sleep(400).then(() => 'deadline')]).then(console.log).finally(() => console.log('done'));
