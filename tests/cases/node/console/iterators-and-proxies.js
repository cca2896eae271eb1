// Map and Set iterators show what is left without moving; a proxy shows its target and runs no trap.
const map = new Map([[1, 'a'], [2, 'b'], [3, 'c'], [4, 'd']]);
const keys = map.keys();
keys.next();
map.delete(1);
map.delete(3);
map.set(9, 'z');
console.log(keys, keys.next(), keys);
console.log(map.entries(), new Set([1, 2]).entries(), new Set().values());
console.log([1].values(), (function* () {})(), (async function* () {})(), new WeakMap(), new WeakSet());

const noisy = new Proxy({}, { get: (_, trap) => console.log('trap', trap) });
console.log(new Proxy({ a: 1 }, noisy), new Proxy([1], noisy), new Proxy(map, noisy), new Proxy(class A {}, noisy));
console.log('%o', new Proxy([1], {}));
const { proxy, revoke } = Proxy.revocable({ live: true }, {});
console.log(proxy);
revoke();
console.log(proxy);
