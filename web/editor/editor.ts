// The code editor. It knows nothing of runs: the app tells it what to mark.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import kindStyles from "../styles/kinds.css" with { type: "text" };
import editorStyles from "./editor.css" with { type: "text" };
import { highlighting } from "./highlighting.ts";
import { type Marks, marking, showMarks } from "./marks.ts";

export interface EditorSetup {
  source: string;
  label: string;
  placeholder: string;
}

export interface Editor {
  mark(marks: Marks): void;
  destroy(): void;
}

export function createEditor(host: HTMLElement, setup: EditorSetup, onEdit: (source: string) => void): Editor {
  // In a shadow root CodeMirror uses constructed style sheets. In a document it adds a <style>, which CSP blocks.
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(kindStyles + editorStyles);
  root.adoptedStyleSheets = [sheet];

  const view = new EditorView({
    root,
    parent: root,
    doc: setup.source,
    extensions: [
      javascriptLanguage,
      highlighting,
      lineNumbers(),
      marking,
      EditorView.lineWrapping,
      history(),
      indentOnInput(),
      bracketMatching(),
      placeholder(setup.placeholder),
      keymap.of([
        { key: "Escape", run: leave },
        // The page's key for Play.
        { key: "Mod-Enter", run: () => true },
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({ "aria-label": setup.label }),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(update.state.doc.toString());
      }),
    ],
  });
  // A notice that opens under the editor must not cover the line being typed.
  const resizes = new ResizeObserver(() => {
    if (view.hasFocus) view.dispatch({ scrollIntoView: true });
  });
  resizes.observe(host);

  return {
    mark: (marks) => showMarks(view, marks),
    destroy() {
      resizes.disconnect();
      view.destroy();
    },
  };
}

/** Left to itself, Chromium carries the old text's colour over in a `style` attribute, which violates the CSP. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** Hands the keyboard to the player. */
function leave(view: EditorView): boolean {
  view.contentDOM.blur();
  return true;
}
