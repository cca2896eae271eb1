// Cancelling a click on a radio button puts the group back.
two.onclick = () => { console.log('during', one.checked, two.checked); return false; };
two.onchange = () => console.log('change');
two.click();
console.log('after', one.checked, two.checked);
two.onclick = null;
two.click();
two.click();
console.log('end', one.checked, two.checked, two.value);
