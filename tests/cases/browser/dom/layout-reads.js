// Sizes and places follow from explicit pixels, a style sheet included.
const show = () => { const r = inner.getBoundingClientRect(); console.log(r.x, r.y, r.width, r.height, outer.offsetHeight, outer.clientWidth, inner.offsetTop); };
show();
inner.classList.add('wide');
show();
requestAnimationFrame(() => {
  inner.style.transform = 'translateX(30px)';
  show();
  console.log(getComputedStyle(inner).width);
  outer.hidden = true;
  show();
});
