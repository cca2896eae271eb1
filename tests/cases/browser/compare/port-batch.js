const [a, b] = [new MessageChannel(), new MessageChannel()];
for (const { port1 } of [a, b]) {
  port1.onmessage = ({ data }) => {
    console.log(data);
    if (data !== 'a1') port1.close();
  };
}
a.port2.postMessage('a1');
a.port2.postMessage('a2');
b.port2.postMessage('b1');
