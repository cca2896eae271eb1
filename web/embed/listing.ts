// The light player's code: it looks like the editor, and a transparent text field over it takes the first keystrokes.

import { apiClasses } from "../editor/apis.ts";
import markStyles from "../editor/marks.css" with { type: "text" };
import type { Marks } from "../editor/marks.ts";
import kindStyles from "../styles/kinds.css" with { type: "text" };
import { sheetOf } from "./frame.ts";
import listingStyles from "./listing.css" with { type: "text" };

const KEYWORDS = "async|break|case|class|const|continue|do|else|export|for|from|function|if|import|in|let|new|of|return|switch|throw|try|typeof|var|while|yield";
/** A comment, a string, a keyword or punctuation, or a name. */
const TOKEN = new RegExp(
  String.raw`(//.*|/\*[^]*?(?:\*/|$))|('(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?|\x60(?:\\[^]|[^\x60\\])*\x60?)|(\b(?:${KEYWORDS})\b|[^\w\s$])|[\w$]+`,
  "g",
);
const NO_MARKS: Marks = { lines: [], spans: [], gutter: [] };
const REVEAL_MARGIN = 24;

const sheet = sheetOf(kindStyles + markStyles + listingStyles);

export function createListing(setup: { source: string; label: string; readOnly: boolean }, onEdit: (source: string) => void) {
  const [scroller, page, lines] = [make("div", "listing"), make("div", "page"), make("div", "")];
  const field = Object.assign(make("textarea", ""), { value: setup.source, readOnly: setup.readOnly, ariaLabel: setup.label });
  Object.assign(field, { spellcheck: false, autocapitalize: "off" });
  lines.ariaHidden = "true";
  page.append(lines, field);
  scroller.append(page);

  let [source, syntax, marks] = [setup.source, syntaxOf(setup.source), NO_MARKS];
  /** What each row was last drawn from. */
  const drawn: string[] = [];

  function draw(): void {
    const texts = source.split("\n");
    let start = 0;
    texts.forEach((text, index) => {
      const end = start + text.length;
      const [light, shape] = [marks.lines, marks.gutter].map((all) => all.find(({ line }) => line === index + 1)?.class ?? "");
      const spans = marks.spans.filter((span) => span.start < end && span.end > start);
      const key = JSON.stringify([text, syntax[start], light, shape, spans]);
      if (drawn[index] !== key) {
        const classAt = (at: number) => [syntax[at], ...spans.map((it) => (it.start <= at && at < it.end ? it.class : ""))].join(" ");
        const row = make("div", `line ${light}`);
        row.append(make("b", "", String(index + 1)), make("i", shape ? `mark ${shape}` : ""), colour(text, (at) => classAt(start + at)));
        const old = lines.children[index];
        if (old) old.replaceWith(row);
        else lines.append(row);
        drawn[index] = key;
      }
      start = end + 1;
    });
    while (drawn.length > texts.length && drawn.pop()) lines.lastChild?.remove();
    reveal(lines.children[(marks.reveal ?? 0) - 1] as HTMLElement | undefined);
  }

  /** By hand, since `scrollIntoView` would move the site's page too. */
  function reveal(row: HTMLElement | undefined): void {
    if (!row) return;
    const lowest = row.offsetTop + row.offsetHeight + REVEAL_MARGIN - scroller.clientHeight;
    scroller.scrollTop = Math.min(row.offsetTop - REVEAL_MARGIN, Math.max(scroller.scrollTop, lowest));
  }

  field.addEventListener("input", () => {
    [source, syntax, marks] = [field.value, syntaxOf(field.value), NO_MARKS];
    draw();
    field.scrollTop = 0;
    onEdit(source);
  });
  return {
    field,
    mark(next = NO_MARKS): void {
      if (source === setup.source) marks = next;
      draw();
    },
    show(host: HTMLElement): void {
      const shadow = host.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      shadow.append(scroller);
      field.addEventListener("keydown", ({ key }) => key === "Escape" && host.closest<HTMLElement>("[tabindex]")?.focus());
      draw();
    },
  };
}

/** The class of each UTF-16 unit. */
function syntaxOf(source: string): string[] {
  const classes = Array.from({ length: source.length }, () => "");
  for (const { 0: text, 1: comment, 2: string, 3: quiet, index } of source.matchAll(TOKEN)) {
    const name = comment ? "t-comment" : string ? "t-string" : quiet ? "t-quiet" : apiClasses.get(text);
    classes.fill(name ?? "", index, index + text.length);
  }
  return classes;
}

function colour(text: string, classAt: (index: number) => string): HTMLElement {
  const code = make("code", "");
  for (let from = 0, to = 1; from < text.length; to++) {
    if (to < text.length && classAt(to) === classAt(from)) continue;
    code.append(make("span", classAt(from), text.slice(from, to)));
    from = to;
  }
  return code;
}

function make<Tag extends "div" | "span" | "b" | "i" | "code" | "textarea">(tag: Tag, className: string, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
