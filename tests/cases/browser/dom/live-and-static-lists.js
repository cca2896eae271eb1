// Some lists follow the tree, and one does not.
const live = document.getElementsByClassName('row'), fixed = document.querySelectorAll('.row'), { children } = root;
root.append(fixed[0].cloneNode(true));
console.log(live.length, fixed.length, children.length, typeof live.forEach, String(fixed));
setTimeout(() => {
  while (live.length) live[0].className = '';
  console.log(live.length, fixed.length, Array.from(children, child => child.textContent).join());
  try { document.querySelector('#'); } catch (error) { console.log(error.name, error.message); }
  try { root.removeChild(document.body); } catch (error) { console.log(error.name, error.code); }
});
