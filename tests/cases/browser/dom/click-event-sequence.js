// A real click is five events, with focus between the press and the release.
for (const type of ['pointerdown', 'mousedown', 'focus', 'focusin', 'pointerup', 'mouseup', 'click']) {
  b.addEventListener(type, event => {
    console.log(type, event.constructor.name, event.bubbles, event.detail, document.activeElement.tagName);
    queueMicrotask(() => console.log('after', type));
  });
}
