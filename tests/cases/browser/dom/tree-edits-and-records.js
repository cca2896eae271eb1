// Each kind of edit makes the records that the standard gives it.
const names = nodes => [...nodes].map(node => node.nodeName).join('+');
new MutationObserver(records => {
  for (const r of records) console.log(r.target.nodeName, names(r.addedNodes), '/', names(r.removedNodes), r.previousSibling?.nodeName);
}).observe(root, { childList: true, subtree: true });
const fragment = document.createDocumentFragment();
fragment.append(document.createElement('b'), 'text');
root.appendChild(fragment);
root.append(root.firstElementChild);
root.insertAdjacentHTML('afterbegin', '<u>x</u><s>y</s>');
root.querySelector('u').replaceWith(document.createElement('em'));
root.innerHTML = '<table><tr><td>1</table>';
root.querySelector('tbody').innerHTML += '<tr><td>2 &amp; 3';
console.log(root.innerHTML, fragment.childNodes.length);
