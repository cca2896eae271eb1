// A zero interval counts its beats as nesting, and so does a timeout set from one.
let beats = 0, seen = 0;
onmessage = ({ data }) => { seen = data; };
const id = setInterval(() => {
  console.log('beat', ++beats, seen === beats - 1 ? 'after message' : 'before message');
  if (beats === 9) clearInterval(id);
  postMessage(beats, '*');
}, 0);
