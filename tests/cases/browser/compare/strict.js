const point = Object.freeze({ x: 1 });
point.x = 2;
console.log(point.x);
