// A form adds list items, which fade out on a timer.
const list = document.querySelector('ul');
document.querySelector('#f').addEventListener('submit', event => {
  event.preventDefault();
  const input = event.target.querySelector('input[name=text]');
  list.insertAdjacentHTML('beforeend', `<li class="new">${input.value.trim() || 'nothing'}</li>`);
  input.value = '';
  const item = list.lastElementChild;
  requestAnimationFrame(() => { item.classList.toggle('new'); console.log(list.children.length, item.outerHTML); });
  setTimeout(() => console.log([...list.querySelectorAll('li:not(.new)')].map(li => li.innerText).join()), 80);
});
