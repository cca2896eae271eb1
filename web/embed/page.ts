// The page that an iframe shows: the fragment is a share link's, and the query holds the element's attributes.

const ATTRIBUTES = ["panels", "step", "autoplay", "readonly", "predict", "theme", "lang"];

const scope = document.createElement("loop-scope");
for (const [name, value] of new URLSearchParams(location.search)) {
  if (ATTRIBUTES.includes(name)) scope.setAttribute(name, value);
}
scope.setAttribute("app", new URL(".", location.href).href);
const follow = () => scope.setAttribute("link", location.hash);
follow();
document.body.append(scope);

/** The visualizer fills the frame whatever its height, and asks for the one that suits its width. */
function askForHeight(): void {
  const frame = scope.shadowRoot?.querySelector(".ls");
  if (!frame) return;
  const height = Number.parseFloat(getComputedStyle(frame).getPropertyValue("--fitting"));
  // Only a parent of the same origin lets the frame do it alone.
  (frameElement as HTMLElement | null)?.style.setProperty("height", `${height}px`);
  parent.postMessage({ loopscopeHeight: height }, "*");
}

addEventListener("hashchange", follow);
addEventListener("resize", askForHeight);
addEventListener("loopscope-ready", askForHeight);
addEventListener("loopscope-step", askForHeight);
addEventListener("message", ({ data }) => data === "loopscope-measure" && askForHeight());
