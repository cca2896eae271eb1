// A style reads back as Chromium writes it, and ignores a length with no unit.
box.style.backgroundColor = '#f00';
box.style.left = 10;
box.style.transform = `translateX(${100 / 3}px)`;
box.style.setProperty('--size', '4px');
box.style.opacity = 0.5;
box.style.height = '';
console.log(box.getAttribute('style'));
console.log(box.style.left === '', box.style['background-color'], box.style.nonsense, box.style.removeProperty('width'));
