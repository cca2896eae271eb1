// Syntax stays grey, so that colour can mean one thing: the kind of work that an API schedules.

import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { apiClasses } from "./apis.ts";

const apiMarks = new Map([...apiClasses].map(([name, classes]) => [name, Decoration.mark({ class: classes })]));

const NAME_NODES = new Set(["VariableName", "PropertyName", "await"]);

function markApis(view: EditorView) {
  const marks: ReturnType<Decoration["range"]>[] = [];
  syntaxTree(view.state).iterate({
    ...view.viewport,
    enter({ name, from, to }) {
      const mark = NAME_NODES.has(name) && apiMarks.get(view.state.sliceDoc(from, to));
      if (mark) marks.push(mark.range(from, to));
    },
  });
  return Decoration.set(marks);
}

export const highlighting = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.punctuation, tags.operator], class: "t-quiet" },
      { tag: [tags.string, tags.regexp], class: "t-string" },
      { tag: tags.comment, class: "t-comment" },
    ]),
  ),
  EditorView.decorations.of(markApis),
];
