// The box in the element's shadow root that either edition's views are mounted in.

import { choice, flag, hiddenPanels } from "./attributes.ts";
import type { Command, Opening, View } from "./contract.ts";
import { catalogueOf, type Say, type Translator } from "../messages/catalogue.ts";

/** Its side of this is crates/app/src/embed/mod.rs. */
export interface Embedder extends Translator {
  root: HTMLElement;
  firstStep: number | undefined;
  mounted(): void;
  stepped(step: number): void;
}

export interface Frame {
  say: Say;
  /** `start` mounts the views and returns the function that unmounts them. */
  mount(opening: Opening, start: (embedder: Embedder) => () => void): Promise<{ root: HTMLElement; view: View }>;
}

/** Each element plays by itself only once. */
const autoplayed = new WeakSet<Element>();

export function sheetOf(styles: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  return sheet;
}

export async function prepareFrame(element: HTMLElement, sheet: CSSStyleSheet): Promise<Frame> {
  const without = hiddenPanels(element);
  choice(element, "theme", ["auto", "light", "dark"]);
  const { language, say, translate } = await catalogueOf([element.closest("[lang]")?.getAttribute("lang")]);

  async function mount(opening: Opening, start: (embedder: Embedder) => () => void) {
    const shadow = element.shadowRoot as ShadowRoot;
    const frame = Object.assign(document.createElement("div"), { className: "frame" });
    // Focusable, so that after a click anywhere in it the keys are the player's.
    const root = Object.assign(document.createElement("div"), { className: "ls", tabIndex: -1, lang: language, dir: "ltr" });
    if (without.length > 0) root.dataset.without = without.join(" ");
    root.toggleAttribute("data-readonly", flag(element, "readonly"));
    frame.append(root);

    const command = (detail: Command) => root.dispatchEvent(new CustomEvent("loopscope-command", { detail }));
    const retheme = () => (root.dataset.theme = themeOf(element));
    // The frame inherits the site's text colour, and has a transition on it only to report each change.
    frame.addEventListener("transitionend", ({ target }) => target === frame && retheme());
    const sight = new IntersectionObserver(
      (seen) => {
        retheme();
        if (seen.some((it) => it.intersectionRatio > 0.3) && mayAutoplay(element)) {
          autoplayed.add(element);
          command(true);
        }
      },
      { threshold: [0, 0.35] },
    );

    let unmount: (() => void) | undefined;
    await new Promise<void>((mounted) => {
      unmount = start({ root, firstStep: opening.step, mounted, stepped: opening.onStep, translate });
      shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets.filter((other) => other !== sheet), sheet];
      shadow.querySelector("slot")?.before(frame);
      retheme();
    });
    sight.observe(frame);

    const view: View = {
      isLight: false,
      hasFocus: () => root.matches(":focus-within"),
      command,
      retheme,
      destroy() {
        sight.disconnect();
        unmount?.();
        frame.remove();
      },
    };
    return { root, view };
  }
  return { say, mount };
}

function mayAutoplay(element: Element): boolean {
  return flag(element, "autoplay") && !autoplayed.has(element) && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Every site switches its theme in a way of its own, but light text always means a dark page. */
function themeOf(element: Element): string {
  const chosen = element.getAttribute("theme");
  if (chosen === "light" || chosen === "dark") return chosen;
  // A canvas turns any colour space into sRGB.
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return "light";
  pixel.fillStyle = getComputedStyle(element).color;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "dark" : "light";
}

/** Loads a binary once for all elements. After a failure the next one tries again. */
export function once(load: () => Promise<unknown>): () => Promise<unknown> {
  let loading: Promise<unknown> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
