// The code editor. It knows nothing of runs: the app tells it what to mark.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { Compartment, EditorState, type SelectionRange } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import kindStyles from "../styles/kinds.css" with { type: "text" };
import editorStyles from "./editor.css" with { type: "text" };
import { highlighting } from "./highlighting.ts";
import markStyles from "./marks.css" with { type: "text" };
import { type Marks, marking, showMarks } from "./marks.ts";
import { type OnPaste, pasting } from "./pasting.ts";

export interface EditorWords {
  label: string;
  placeholder: string;
}

export interface Editor {
  mark(marks: Marks): void;
  word(words: EditorWords): void;
  destroy(): void;
}

export function createEditor(
  host: HTMLElement,
  source: string,
  onEdit: (source: string) => void,
  onPaste: OnPaste,
): Editor {
  // In a shadow root CodeMirror uses constructed style sheets. In a document it adds a <style>, which CSP blocks.
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(kindStyles + markStyles + editorStyles);
  root.adoptedStyleSheets = [sheet];
  const isEmbedded = host.getRootNode() !== document;
  const wording = new Compartment();

  const view: EditorView = new EditorView({
    root,
    parent: root,
    doc: source,
    extensions: [
      javascriptLanguage,
      highlighting,
      lineNumbers(),
      marking,
      EditorView.lineWrapping,
      history(),
      indentOnInput(),
      bracketMatching(),
      wording.of([]),
      keymap.of([
        { key: "Escape", run: () => leave(view, host) },
        // The page's key for Play.
        { key: "Mod-Enter", run: () => true },
        ...defaultKeymap,
        ...historyKeymap,
        // Inside another site's page, Tab moves on.
        ...(isEmbedded ? [] : [indentWithTab]),
      ]),
      EditorState.readOnly.of(host.closest("[data-readonly]") !== null),
      EditorView.scrollHandler.of(scrollOnlyItself),
      EditorView.contentAttributes.of({ tabindex: "0" }),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection, focus: () => queueMicrotask(() => adoptSelection(view)) }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(update.state.doc.toString());
      }),
      // After the above, so that the app knows the text by the time it hears of the paste.
      pasting(onPaste),
    ],
  });
  // A notice that opens under the editor must not cover the line being typed.
  const resizes = new ResizeObserver(() => {
    adoptSelection(view);
    if (view.hasFocus) view.dispatch({ scrollIntoView: true });
  });
  resizes.observe(host);

  return {
    mark(marks) {
      adoptSelection(view);
      showMarks(view, marks);
    },
    word(words) {
      const label = EditorView.contentAttributes.of({ "aria-label": words.label });
      view.dispatch({ effects: wording.reconfigure([label, placeholder(words.placeholder)]) });
    },
    destroy() {
      resizes.disconnect();
      view.destroy();
    },
  };
}

/** Carries on, in the editor at `host`, from where the reader is in the light player's field. */
export function resumeTyping(host: HTMLElement, field: HTMLTextAreaElement): void {
  const view = EditorView.findFromDOM(host.shadowRoot?.querySelector(".cm-editor") as HTMLElement);
  if (!view || !field.matches(":focus")) return;
  const { doc } = view.state;
  const changes = doc.toString() === field.value ? [] : { from: 0, to: doc.length, insert: field.value };
  view.dispatch({ changes, selection: { anchor: field.selectionStart, head: field.selectionEnd }, scrollIntoView: true });
  view.focus();
}

/** A selection made an instant ago has not reached the editor's state, and the next redraw would undo it. */
function adoptSelection(view: EditorView): void {
  // Only Chromium's shadow roots tell their selection.
  const made = (view.root as Partial<Document>).getSelection?.();
  const { anchorNode, focusNode } = made ?? {};
  if (!made || !anchorNode || !focusNode || made.isCollapsed || !view.state.selection.main.empty) return;
  if (!view.contentDOM.contains(anchorNode) || !view.contentDOM.contains(focusNode)) return;
  const anchor = view.posAtDOM(anchorNode, made.anchorOffset);
  view.dispatch({ selection: { anchor, head: view.posAtDOM(focusNode, made.focusOffset) } });
}

/** Left to itself, Chromium carries the old text's colour over in a `style` attribute, which violates the CSP. */
function typeOverSelection(event: InputEvent, view: EditorView): boolean {
  if (event.inputType !== "insertText" || !event.data || view.state.readOnly) return false;
  adoptSelection(view);
  if (view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** Following a run must not scroll the page around the editor. Typing may. */
function scrollOnlyItself(view: EditorView, { head }: SelectionRange, { yMargin }: { yMargin: number }): boolean {
  if (view.hasFocus) return false;
  const [line, scroller] = [view.lineBlockAt(head), view.scrollDOM];
  const lowest = line.bottom + view.documentPadding.top + yMargin - scroller.clientHeight;
  scroller.scrollTop = Math.min(line.top - yMargin, Math.max(scroller.scrollTop, lowest));
  return true;
}

/** Hands the keyboard to the player, which in an embed hears it at the embed's own box. */
function leave(view: EditorView, host: HTMLElement): boolean {
  view.contentDOM.blur();
  host.closest<HTMLElement>("[tabindex]")?.focus();
  return true;
}
