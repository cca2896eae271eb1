// Pure, counted, mutual, through a method, and without end.
let calls = 0;
function counted(n) { calls++; return n < 2 ? n : counted(n - 1) + counted(n - 2); }
function ackermann(m, n) { return m === 0 ? n + 1 : n === 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1)); }
const female = (n) => (n ? n - male(female(n - 1)) : 1), male = (n) => (n ? n - female(male(n - 1)) : 0);
class Grid { paths(x, y) { if (!x || !y) return 1; return this.paths(x - 1, y) + this.paths(x, y - 1); } }
const endless = (n) => endless(n + 1) + 1;
console.log(counted(33), calls, ackermann(3, 8), female(120), new Grid().paths(14, 14));
try { endless(0); } catch (error) { console.log(error.message); }
