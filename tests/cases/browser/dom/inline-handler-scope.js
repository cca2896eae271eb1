// An inline handler sees its element and the document before the globals.
var value = 'global';
function remove() { console.log('global remove'); }
b.click();
b.setAttribute('onclick', 'console.log(this.innerText)');
b.click();
b.removeAttribute('onclick');
b.click();
console.log(b.onclick, b.isConnected);
