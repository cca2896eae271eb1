// Three input events are debounced into one fetch, whose results a MutationObserver sees as one batch.
const debounce = (fn, ms) => { let id; return (...args) => { clearTimeout(id); id = setTimeout(() => fn(...args), ms); }; };
new MutationObserver(records => console.log('records', records.length, results.textContent)).observe(results, { childList: true });
q.addEventListener('input', debounce(async ({ target }) => {
  console.log('search', target.value);
  const names = await (await fetch('/search?q=' + target.value)).json();
  names.forEach(name => results.append(Object.assign(document.createElement('li'), { textContent: name })));
  console.log('appended');
}, 80));
['a', 'ab', 'abc'].forEach((text, index) => setTimeout(() => { q.value = text; q.dispatchEvent(new Event('input')); }, index * 20));
