// A script that cannot be fetched gives a plain error event; one that cannot be parsed gives an ErrorEvent.
new Worker('nowhere.js').onerror = event => {
  console.log('missing', event.type, event.message);
  new Worker('broken.js').onerror = event => {
    event.preventDefault();
    console.log('broken', event instanceof ErrorEvent, event.message.startsWith('Uncaught SyntaxError'));
  };
};
