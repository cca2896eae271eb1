console.log(this === globalThis);
