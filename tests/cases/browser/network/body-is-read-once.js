// A body can be read once; a clone made before that has its own.
fetch(new Request('/user.json', { method: 'post', body: '{}' })).then(async response => {
  const copy = response.clone();
  console.log(response.type, response.headers.get('Content-Type'), response.bodyUsed);
  console.log((await response.json()).name, response.bodyUsed, copy.bodyUsed);
  await response.text().catch(error => console.log(error.message));
  console.log(new TextDecoder().decode(await copy.arrayBuffer()));
});
