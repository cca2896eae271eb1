// Events and targets can be subclassed, and their listeners stay synchronous.
class Saved extends Event { constructor(id) { super('saved', { cancelable: true }); this.id = id; } }
class Store extends EventTarget { async save(id) { await null; console.log('dispatched', this.dispatchEvent(new Saved(id))); } }
const store = new Store();
store.addEventListener('saved', { handleEvent(event) { console.log(event.id, event instanceof Saved, event.target === store); event.preventDefault(); } }, { once: true });
store.save(1);
store.save(2);
console.log(document.body instanceof HTMLElement, window instanceof EventTarget, String(document.createElement('div')));
