// Each script of the page sees only the markup before it, and has its own checkpoint.
console.log('snippet', shared, typeof late);
late.remove();
console.log(typeof late);
addEventListener('load', event => console.log('load', event.target === document));
