// An inserted script with a source runs from a later task; one from innerHTML never does.
const add = src => new Promise(resolve => {
  const script = Object.assign(document.createElement('script'), { src });
  script.onload = script.onerror = event => resolve(event.type);
  document.head.append(script);
});
document.body.insertAdjacentHTML('beforeend', '<script>console.log("never")<' + '/script>');
add('lib.js').then(type => { console.log(type, fromLibrary); return add('gone.js'); }).then(console.log);
console.log('script end', typeof fromLibrary);
