// Whole powers are rounded once, and a square is a product.
const [ten, three] = [10, 3];
let cube = 2097153;
cube **= three;
console.log(ten ** 22, ten ** -three, cube, Math.pow(99999999, 2), 99999999 ** 2, Math.pow(2, 0.5), Math.pow(-0, 0.5));
console.log(2n ** 64n, 2 ** '3', 2 ** -1074, (-8) ** (1 / 3), Math.pow(1, NaN), Math.pow(-Infinity, 0.5));
