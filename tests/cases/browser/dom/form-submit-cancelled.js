// A submit button fires submit after its click, inside click().
form.addEventListener('submit', event => {
  event.preventDefault();
  console.log('submit', field.value, event.submitter.id);
  field.value = '';
});
send.addEventListener('click', () => Promise.resolve().then(() => console.log('then')));
send.click();
console.log('returned', field.getAttribute('value'));
field.value = 'second';
