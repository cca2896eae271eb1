// Each step needs the one before.
let hash = 0, state = 2463534242, seed = 1;
for (let i = 0; i < 3e7; i++) hash = ((hash << 5) - hash + i) | 0;
for (let i = 0; i < 1e7; i++) { state ^= state << 13; state ^= state >>> 17; state ^= state << 5; }
for (let i = 0; i < 1e7; i++) seed = (seed * 1103515245 + 12345) % 2147483648;
console.log(hash, state >>> 0, seed);
