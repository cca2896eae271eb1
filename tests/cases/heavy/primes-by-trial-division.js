// Counted with a function, collected in an array, and found with a label.
function isPrime(n) {
  if (n < 2) return false;
  for (let i = 2; i <= Math.sqrt(n); i++) if (n % i === 0) return false;
  return true;
}
let count = 0;
for (let n = 0; n < 1e6; n++) if (isPrime(n)) count++;
const primes = [];
for (let n = 0; n < 1e5; n++) if (isPrime(n)) primes.push(n);
let largest;
next: for (let n = 2; n < 20000; n++) {
  for (let d = 2; d < n; d++) if (n % d === 0) continue next;
  largest = n;
}
console.log(count, primes.length, primes.at(-1), largest);
