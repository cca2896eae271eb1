// An event dispatched inside a listener is handled at once; wrapped in a timeout, it waits for the bubbling to end.
const open = label => menu.dispatchEvent(new CustomEvent('menu-open', { bubbles: true, detail: { label } }));
menu.onclick = function () { console.log(1); open('nested'); setTimeout(() => open('later')); console.log(2); };
document.addEventListener('menu-open', event => console.log(event.detail.label));
document.body.addEventListener('click', ({ target, currentTarget }) => console.log(target.tagName, currentTarget.tagName));
