// Aborting a posted task rejects the continuation that it waits for.
const controller = new TaskController();
scheduler.postTask(async () => {
  for (let part = 1; ; part++) {
    console.log('part', part);
    if (part === 2) scheduler.postTask(() => controller.abort('enough'), { priority: 'user-blocking' });
    await scheduler.yield();
  }
}, { signal: controller.signal }).catch(reason => console.log('stopped:', reason));
