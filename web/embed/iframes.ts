// Gives each Loopscope iframe on the page the height that it asks for. Its side of this is page.ts.

export function sizeIframes(): void {
  addEventListener("message", ({ data, source }) => {
    const height: unknown = data?.loopscopeHeight;
    if (typeof height !== "number") return;
    for (const frame of frames()) if (frame.contentWindow === source) frame.style.height = `${height}px`;
  });
  // For those that asked before this script was there.
  for (const frame of frames()) frame.contentWindow?.postMessage("loopscope-measure", "*");
}

function frames(): Iterable<HTMLIFrameElement> {
  return document.querySelectorAll<HTMLIFrameElement>('iframe[src*="embed.html"]');
}
