// Reads the code out of a code block, whatever a highlighter has made of it.

const NOT_CODE = "button, script, style, template, [aria-hidden=true]";
const LINE = "div, p, tr, li, .line, .token-line, .code-line, [data-line]";
const NUMBERING = /line-?n|ln-n|gutter|(^|\s)lnt?(\s|$)/i;

export function readCode(container: Element): string {
  const blocks = container.matches("pre") ? [container] : [...container.querySelectorAll("pre")];
  // A table of two blocks has the line numbers in its first.
  const block = blocks.find((it) => !isOnlyNumbers(it)) ?? container;
  return textOf(block.querySelector("code") ?? block)
    .replace(/^\n/, "")
    .replace(/^\u00a0+/gm, (indent) => " ".repeat(indent.length))
    .trimEnd();
}

function textOf(parent: Node): string {
  let text = "";
  let followsLine = false;
  for (const node of parent.childNodes) {
    const isLine = node instanceof Element && node.matches(LINE) && !isDecoration(node);
    const part = partOf(node);
    // A line brings its own ending, so one that is written inside or after it does not count again.
    if (isLine) text += `${part.replace(/\n\n?$/, "")}\n`;
    else text += followsLine ? part.replace(/^\n/, "") : part;
    followsLine = isLine || (followsLine && part === "");
  }
  return text;
}

function partOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || isDecoration(node)) return "";
  return node.localName === "br" ? "\n" : textOf(node);
}

function isDecoration(element: Element): boolean {
  return element.matches(NOT_CODE) || (NUMBERING.test(element.getAttribute("class") ?? "") && isOnlyNumbers(element));
}

function isOnlyNumbers(element: Element): boolean {
  return /^[\d\s]*$/.test(element.textContent ?? "");
}
