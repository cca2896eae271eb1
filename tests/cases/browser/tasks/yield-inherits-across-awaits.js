// A yield keeps the priority of its task across an await, but not across a timer.
const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));
async function race(name) {
  setTimeout(() => console.log(name, 'timer'), 0);
  await scheduler.yield();
  console.log(name, 'continuation');
}
scheduler.postTask(async () => {
  await sleep(5);
  await race('inherited');
  setTimeout(race, 50, 'fresh');
}, { priority: 'background' });
