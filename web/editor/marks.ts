// What a run draws on the code: lit lines, marked stretches and the gutter's shapes.

import { RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, gutterLineClass } from "@codemirror/view";

interface LineMark {
  line: number;
  class: string;
  /** Shown at the end of the line. */
  label?: string;
}

interface SpanMark {
  start: number;
  end: number;
  class: string;
}

/** Mirrors `Marks` in crates/app/src/view/marks.rs. */
export interface Marks {
  lines: LineMark[];
  spans: SpanMark[];
  gutter: LineMark[];
  /** The line to scroll into view. */
  reveal?: number;
}

class Shape extends GutterMarker {
  readonly kind: string;

  constructor(kind: string) {
    super();
    this.kind = kind;
  }

  override eq(other: Shape): boolean {
    return other.kind === this.kind;
  }

  override toDOM(): Node {
    return Object.assign(document.createElement("i"), { className: `mark ${this.kind}` });
  }
}

class LitNumber extends GutterMarker {
  constructor(className: string) {
    super();
    this.elementClass = className;
  }
}

interface Drawn {
  text: DecorationSet;
  numbers: RangeSet<GutterMarker>;
  shapes: RangeSet<GutterMarker>;
}

const nothing: Drawn = { text: Decoration.none, numbers: RangeSet.empty, shapes: RangeSet.empty };
const redraw = StateEffect.define<Drawn>();

const drawn = StateField.define<Drawn>({
  create: () => nothing,
  update(value, { effects, docChanged, changes }) {
    for (const effect of effects) if (effect.is(redraw)) return effect.value;
    // Until the edited code has run, only the shapes are still worth showing.
    return docChanged ? { ...nothing, shapes: value.shapes.map(changes) } : value;
  },
  provide: (field) => [
    EditorView.decorations.from(field, (value) => value.text),
    gutterLineClass.from(field, (value) => value.numbers),
  ],
});

export const marking = [drawn, gutter({ class: "cm-shapes", markers: (view) => view.state.field(drawn).shapes })];

export function showMarks(view: EditorView, marks: Marks): void {
  const { doc } = view.state;
  const lines = marks.lines.map(({ line, class: name, label }) =>
    Decoration.line({ class: name, attributes: label ? { "data-label": label } : {} }).range(lineStart(doc, line)),
  );
  const effects: StateEffect<unknown>[] = [
    redraw.of({
      text: Decoration.set([...lines, ...marks.spans.flatMap((mark) => stretch(doc, mark))], true),
      numbers: RangeSet.of(marks.lines.map((mark) => new LitNumber(mark.class).range(lineStart(doc, mark.line))), true),
      shapes: RangeSet.of(marks.gutter.map((mark) => new Shape(mark.class).range(lineStart(doc, mark.line))), true),
    }),
  ];
  if (marks.reveal) effects.push(EditorView.scrollIntoView(lineStart(doc, marks.reveal), { yMargin: 24 }));
  view.dispatch({ effects });
}

function lineStart(doc: Text, line: number): number {
  return doc.line(Math.max(1, Math.min(line, doc.lines))).from;
}

/** A span with nothing to show, as at an unexpected end of input, marks the last character before it. */
function stretch(doc: Text, mark: SpanMark) {
  let end = Math.min(mark.end, doc.length);
  let start = Math.min(mark.start, end);
  if (doc.sliceString(start, end).trim() === "") {
    end = doc.sliceString(0, end).trimEnd().length;
    start = Math.max(0, end - 1);
  }
  return start < end ? [Decoration.mark({ class: mark.class }).range(start, end)] : [];
}
