let left = 95;
(function again() {
  if (left--) setTimeout(again, 0);
  else console.log('chain');
})();
setTimeout(() => console.log('timer'), 320);
