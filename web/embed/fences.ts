// Upgrades marked code blocks that have no <loop-scope> around them.
// Each stays where its framework put it, hidden, and the element goes in after it.

import { readCode } from "./code.ts";

/** A first line such as `// loopscope host=node readonly`, for generators that drop a fence's own marks. */
const MARK = /^\/\/ *loopscope((?: +[a-z]+(?:=(?:"[^"\n]*"|'[^'\n]*'|\S+))?)*) *(?:\n|$)/;
const ATTRIBUTE = /([a-z]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
/** The boxes that generators draw around a block. */
const WRAPPER = /highlight|language-|code-?block/i;

const upgraded = new Map<Element, { code: string; scope: HTMLElement; box: HTMLElement }>();
let observer: MutationObserver | undefined;

export function watchFences(): void {
  let isDue = false;
  observer ??= new MutationObserver(() => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      upgradeAll();
    });
  });
  observer.observe(document, { childList: true, characterData: true, subtree: true });
  upgradeAll();
}

function upgradeAll(): void {
  for (const [block, { code, scope, box }] of upgraded) {
    if (block.isConnected && scope.isConnected && readCode(block) === code) continue;
    scope.remove();
    box.style.removeProperty("display");
    upgraded.delete(block);
  }
  for (const block of document.querySelectorAll("pre")) {
    if (!upgraded.has(block) && !block.closest("loop-scope")) upgrade(block);
  }
}

function upgrade(block: HTMLElement): void {
  const box = boxOf(block);
  const classes = [box, block, block.querySelector("code")].flatMap((it) => [...(it?.classList ?? [])]);
  if (!classes.includes("loopscope") && !block.textContent?.includes("loopscope")) return;
  const code = readCode(block);
  const mark = MARK.exec(code);
  if (/^[\d\s]*$/.test(code) || !(mark || classes.includes("loopscope"))) return;

  const scope = document.createElement("loop-scope");
  for (const [, name = "", ...values] of mark?.[1]?.matchAll(ATTRIBUTE) ?? []) {
    // A block's text may come from anyone who can write Markdown, so it sets nothing but the element's own attributes.
    if (/^(host|module|scenario|panels|step|autoplay|readonly|predict|theme|lang|trace)$/.test(name)) {
      scope.setAttribute(name, values.find(Boolean) ?? "");
    }
  }
  for (const host of ["node", "compare"]) if (classes.includes(`loopscope-${host}`)) scope.setAttribute("host", host);
  scope.source = code.slice(mark?.[0].length);
  scope.addEventListener("loopscope-ready", () => box.style.setProperty("display", "none", "important"));
  box.after(scope);
  upgraded.set(block, { code, scope, box });
}

function boxOf(block: HTMLElement): HTMLElement {
  let box = block.closest<HTMLElement>(".highlighttable") ?? block;
  const blocks = box.querySelectorAll("pre").length || 1;
  const isWrapper = (parent: Element) => WRAPPER.test(parent.className) && parent.querySelectorAll("pre").length === blocks;
  while (box.parentElement?.matches("div, figure") && isWrapper(box.parentElement)) box = box.parentElement;
  return box;
}
