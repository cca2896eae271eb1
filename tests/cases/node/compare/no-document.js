console.log('start');
console.log(document.body.tagName);
