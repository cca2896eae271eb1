// <loop-scope>. Every page that has one loads this, so it holds only what decides whether to load more.
// It never writes to its attributes or children, which belong to the site and its framework.

import { readCode } from "./embed/code.ts";
import type { Command, Edition, View, Work } from "./embed/contract.ts";
import { watchFences } from "./embed/fences.ts";
import { sizeIframes } from "./embed/iframes.ts";

/** They bubble, and cross shadow roots. */
export interface LoopScopeEventMap {
  /** The visualizer has taken the code block's place. */
  "loopscope-ready": CustomEvent<null>;
  "loopscope-step": CustomEvent<{ step: number }>;
  /** The reader changed the code or its settings. */
  "loopscope-edit": CustomEvent<{ source: string }>;
  "loopscope-error": CustomEvent<{ message: string }>;
}

declare global {
  interface HTMLElementTagNameMap {
    "loop-scope": LoopScope;
  }
  interface GlobalEventHandlersEventMap extends LoopScopeEventMap {}
}

/** These decide the run, so changing one starts afresh. */
const RUN_ATTRIBUTES = ["host", "module", "scenario", "trace", "link"];
const NEAR = "400px";
const STYLES = `
:host { display: block }
:host([hidden]) { display: none }
.frame ~ slot { display: none }
[role=alert] { margin: .5em 0; padding: .4em .8em; border-left: 3px solid #d1454b; font-size: .875em; overflow-wrap: anywhere }
[role=alert]:empty { display: none }`;

const isBrowser = typeof customElements !== "undefined";
const Base = isBrowser ? HTMLElement : (Object as unknown as typeof HTMLElement);

export class LoopScope extends Base {
  static observedAttributes = [...RUN_ATTRIBUTES, "step", "theme", "panels", "readonly", "predict", "lang", "app"];

  #shadow = this.attachShadow({ mode: "open" });
  #alert = document.createElement("p");
  #nearby = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && this.#wake(), { rootMargin: NEAR });
  #children = new MutationObserver(() => this.#authored() === this.#opened || this.#reset());
  #view?: View;
  /** Set from the moment that the visualizer is wanted. */
  #loading?: Promise<void>;
  #attempts = 0;
  /** Counts the fresh starts. A view from before one has no more say. */
  #starts = 0;
  #assigned?: string;
  /** The author's code, as it was when last opened. */
  #opened?: string;
  /** What the reader has made of it. This and the step outlast a removal from the page. */
  #work?: Work;
  #step?: number;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    this.#shadow.adoptedStyleSheets = [sheet];
    this.#alert.role = "alert";
    this.#shadow.append(this.#alert, document.createElement("slot"));
    // The site's hotkeys must not hear typing. Tab stays the site's, for its focus traps.
    for (const type of ["keydown", "keypress", "keyup"] as const) {
      this.addEventListener(type, (event) => this.#view && event.key !== "Tab" && event.stopPropagation());
    }
    // A script may have set these before the element was defined.
    for (const name of ["source", "step"]) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
  }

  /** The code on show, with the reader's edits. Setting it replaces the code block's. */
  get source(): string {
    return this.#work?.draft.source ?? this.#view?.source ?? this.#authored();
  }

  set source(source: string) {
    this.#assigned = source;
    this.#reset();
  }

  /** The step on show, from 0. Setting it pauses there, or at the end of a run that is shorter. */
  get step(): number {
    return this.#step ?? readStep(this.getAttribute("step")) ?? 0;
  }

  set step(step: number) {
    const wanted = readStep(step) ?? 0;
    if (this.#view) this.#view.command(wanted);
    else this.#step = wanted;
  }

  /** Loads the visualizer now, wherever it is on the page. Rejects with the reason if it cannot be shown. */
  async load(): Promise<void> {
    this.#wake();
    for (let awaited; awaited !== this.#loading; ) await (awaited = this.#loading);
    if (!this.#view) throw new Error(this.#alert.textContent || "<loop-scope> is not in a document");
  }

  play(): Promise<void> {
    return this.#command(true);
  }

  pause(): Promise<void> {
    return this.#command(false);
  }

  connectedCallback(): void {
    this.#nearby.observe(this);
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
  }

  disconnectedCallback(): void {
    // A framework that moves the element takes it out first.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#nearby.disconnect();
      this.#children.disconnect();
      this.#attempts++;
      this.#show(undefined);
      this.#loading = undefined;
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    if (RUN_ATTRIBUTES.includes(name)) this.#reset();
    else if (name === "theme") this.#view?.retheme();
    else if (name === "step") this.step = readStep(value) ?? 0;
    else if (this.#loading) this.#open();
  }

  async #command(command: Command): Promise<void> {
    await this.load();
    this.#view?.command(command);
  }

  #authored(): string {
    return this.#assigned ?? readCode(this);
  }

  #wake(): void {
    if (this.isConnected && !this.#loading) this.#open();
  }

  #reset(): void {
    if (this.#opened === undefined) return;
    this.#forget();
    if (this.#loading) this.#open();
  }

  #forget(): void {
    this.#starts++;
    this.#work = this.#step = undefined;
  }

  #open(): void {
    if (this.#opened !== undefined && this.#opened !== this.#authored()) this.#forget();
    this.#opened = this.#authored();
    this.#loading = this.#mount(++this.#attempts);
  }

  async #mount(attempt: number): Promise<void> {
    const isLatest = () => attempt === this.#attempts;
    const start = this.#starts;
    const isUpgrade = this.#view?.isLight && this.#work;
    try {
      if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
      const isLight = this.hasAttribute("trace") && !this.#work;
      const edition: Edition = await (isLight ? import("./embed/light.ts") : import("./embed/full.ts"));
      const mount = await edition.prepare(this);
      if (!isLatest()) return;
      const view = await mount({
        source: this.#authored(),
        step: this.#step ?? readStep(this.getAttribute("step")),
        work: this.#work,
        predecessor: isUpgrade ? this.#view : undefined,
        onStep: (step) => {
          if (start !== this.#starts) return;
          this.#step = step;
          this.#tell("loopscope-step", { step });
        },
        onWork: (work, isEdit) => {
          if (start !== this.#starts) return;
          const needsEngine = isLight && (!this.#work || this.#alert.textContent);
          this.#work = work;
          this.#alert.textContent = "";
          if (isEdit && isLight) this.#step = 0;
          if (needsEngine) this.#open();
          if (isEdit) this.#tell("loopscope-edit", { source: work.draft.source });
        },
      });
      if (!isLatest()) return view.destroy();
      this.#show(view);
      this.#tell("loopscope-ready", null);
    } catch (error) {
      if (!isLatest()) return;
      // What the reader has typed into the light player stays there.
      if (!isUpgrade) this.#show(undefined);
      const message = `Loopscope cannot show this example. ${error instanceof Error ? error.message : error}`;
      this.#alert.textContent = message;
      this.#tell("loopscope-error", { message });
    }
  }

  #show(view: View | undefined): void {
    this.#view?.destroy();
    this.#view = view;
    this.#alert.textContent = "";
  }

  #tell<Type extends keyof LoopScopeEventMap>(type: Type, detail: LoopScopeEventMap[Type]["detail"]): void {
    // Later, so that a listener never runs inside the visualizer's own rendering.
    queueMicrotask(() => this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true })));
  }
}

/** `end` and `Infinity` are past any run's last step. */
function readStep(value: string | number | null): number | undefined {
  const step = value === "end" ? Infinity : Number(value ?? NaN);
  return step >= 0 ? Math.min(Math.floor(step), 2 ** 31) : undefined;
}

/** Turns each marked code block into a `<loop-scope>`, now and as the page changes. */
export function upgradeCodeBlocks(): void {
  if (isBrowser) watchFences();
}

if (isBrowser && !customElements.get("loop-scope")) {
  customElements.define("loop-scope", LoopScope);
  sizeIframes();
  if (document.querySelector("script[data-loopscope-blocks]")) upgradeCodeBlocks();
}
