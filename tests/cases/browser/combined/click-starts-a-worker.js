// A click hands work to a Blob worker, and frames keep coming while it runs.
const code = 'onmessage = async ({ data }) => { const end = Date.now() + data; while (Date.now() < end); await null; postMessage(`took ${data}`); }';
const worker = new Worker(URL.createObjectURL(new Blob([code])));
go.onclick = async () => {
  let frames = 0, id = requestAnimationFrame(function count() { frames++; id = requestAnimationFrame(count); });
  out.textContent = 'Working';
  worker.postMessage(300);
  const { data } = await new Promise(resolve => worker.addEventListener('message', resolve, { once: true }));
  cancelAnimationFrame(id);
  console.log(out.textContent, data, frames > 4);
};
