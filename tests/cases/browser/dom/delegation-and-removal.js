// The path is fixed before dispatch, so a removed item still bubbles to its list.
list.addEventListener('click', event => {
  const item = event.target.closest('li');
  console.log('list', item.dataset.taskId, item.isConnected, list.children.length, event.composedPath().length);
});
list.querySelectorAll('button').forEach(button => button.addEventListener('click', () => button.parentNode.remove()));
new MutationObserver(([record]) => console.log('removed', record.removedNodes[0].textContent)).observe(list, { childList: true });
