// A click on a label clicks its checkbox once its own listeners are done.
for (const type of ['click', 'input', 'change']) {
  document.addEventListener(type, event => console.log(type, event.target.id, tick.checked));
}
text.click();
console.log(document.querySelectorAll(':checked').length, tick.hasAttribute('checked'));
