// Old values, filters and text nodes, across an await.
new MutationObserver(records => records.forEach(r => console.log(r.type, r.attributeName, r.oldValue))).observe(box, {
  attributeFilter: ['class', 'style'], attributeOldValue: true, characterDataOldValue: true, subtree: true,
});
(async () => {
  box.classList.add('a', 'b');
  box.title = 'unseen';
  box.classList.toggle('a');
  await null;
  console.log('resumed');
  box.style.width = '100px';
  box.style.width = '10px';
  box.firstChild.data = 'new';
})();
