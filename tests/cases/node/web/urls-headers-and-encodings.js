// The data types around fetch, and how they print.
const url = new URL('../b c?x=1&y=é#top', 'HTTPS://Example.test:443/a/d/e');
url.searchParams.append('x', 'a b');
url.searchParams.sort();
console.log(url.href, url.origin, url.searchParams.getAll('x').join('|'), URL.canParse('nope'));
const headers = new Headers({ B: '1', a: ' 2 ' });
headers.append('b', '3');
console.log([...headers].join(' | '), headers.has('c'));
console.log(btoa('héllo'), atob('aGk'), new TextEncoder().encode('€').join());
try { atob('a'); } catch (error) { console.log(error.name, error.message); }
try { new URL('nope'); } catch (error) { console.log(error.name, error.message); }
const decoder = new TextDecoder();
console.log(decoder.decode(new Uint8Array([104, 226, 130]), { stream: true }), decoder.decode(new Uint8Array([172])));
const blob = new Blob(['ab', new Uint8Array([99])], { type: 'Text/Plain' });
blob.slice(-2).text().then(async text => {
  const response = Response.json({ text }, { status: 201 });
  console.log(blob.size, blob.type, response.ok, response.headers.get('content-type'), await response.text());
});
console.log(url, headers, blob, decoder);
