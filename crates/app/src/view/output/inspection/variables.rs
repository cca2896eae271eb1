//! Frames on the left, the heap on the right, and arrows between them.

use loopscope_trace::{Activation, HeapObject, ObjectKind, Sight, Slot, Standing, Value};
use web_sys::Element;
use yew::prelude::*;

use super::diagram::{Arrow, Diagram, Placed, Row};
use super::{SightProps, change_note, name_of, reveal, settlement};
use crate::Scene;
use crate::messages::{Arg, Catalogue, Message, message, use_catalogue};
use crate::view::styled::Styled;
use crate::wording::label_text;

/// The arrows' own units. The style sheet stretches them to its rows and gutters.
const ROW: f64 = 24.0;
const GUTTER: f64 = 40.0;
const MARGIN: f64 = 26.0;

struct Drawing<'d> {
    say: &'d Catalogue,
    scene: &'d Scene,
    sight: &'d Sight,
    diagram: &'d Diagram<'d>,
    /// The object that is pointed at.
    lit: &'d UseStateHandle<Option<u32>>,
}

#[component]
pub(super) fn Variables(SightProps { scene, sight }: &SightProps) -> Html {
    let say = use_catalogue();
    let lit = use_state_eq(|| None);
    if sight.frames.is_empty() {
        return html! { <p class="note absence">{ say.text("variables-empty") }</p> };
    }
    let diagram = Diagram::of(sight);
    let drawing = Drawing { say: &say, scene, sight, diagram: &diagram, lit: &lit };
    let members = sight.heap.iter().flat_map(|object| &object.members);
    let mut slots = sight.scopes().flat_map(|scope| &scope.variables).chain(members);
    html! {
        <>
            <div class={classes!("diagram", (!diagram.heap.is_empty()).then_some("has-heap"))}>
                <div class="frames">{ for diagram.frames.iter().map(|frame| drawing.frame(frame)) }</div>
                if !diagram.heap.is_empty() {
                    { drawing.arrows(false) }
                    <div class="heap" role="group" aria-label={say.text("heap")}>
                        { for diagram.heap.iter().map(|object| drawing.object(object)) }
                    </div>
                    { drawing.arrows(true) }
                }
            </div>
            if sight.more_frames > 0 {
                <p class="note absence">{ say.text(message("variables-more-frames").with("count", sight.more_frames)) }</p>
            }
            if slots.any(|slot| matches!(slot.value, Value::LeftOut(_))) {
                <p class="note absence">{ say.text("variables-more-objects") }</p>
            }
        </>
    }
}

impl Drawing<'_> {
    fn frame(&self, Placed { subject: frame, rows, gap }: &Placed<Activation>) -> Html {
        let (class, note) = match frame.standing {
            Standing::OnStack | Standing::TopLevel => (None, None),
            Standing::Leaving => (Some("is-away"), Some(message("variables-leaving"))),
            Standing::Suspended(job) => {
                let span = self.scene.snapshot().board.get(job).and_then(|pending| pending.card.span);
                (Some("is-away"), Some(at_line("suspended-at", "suspended", span.map(|span| span.line))))
            }
        };
        let name = label_text(&frame.label, "").unwrap_or_else(|| self.say.text("what-top-level"));
        html! {
            <>
                <Styled class="gap" vars={vec![("--rows", *gap)]} />
                <div class={classes!("box", class)}>
                    <header>
                        { name_of(self.say, &frame.label) }
                        if let Some(note) = note {
                            <span class="note">{ self.say.text(note) }</span>
                        }
                    </header>
                    { self.rows(name, rows) }
                </div>
            </>
        }
    }

    fn object(&self, Placed { subject: object, rows, gap }: &Placed<HeapObject>) -> Html {
        let (id, number) = (object.id, self.number(object.id));
        html! {
            <>
                <Styled class="gap" vars={vec![("--rows", *gap)]} />
                <div
                    class={classes!("box", self.lit_class(id))}
                    data-object={id.to_string()}
                    onmouseenter={self.light(Some(id))}
                    onmouseleave={self.light(None)}
                >
                    <header>
                        if let ObjectKind::Promise(state) = object.kind {
                            <code class="title wide-only">{ &object.heading }</code>
                            { settlement(self.say, state) }
                        } else {
                            <code class="title" title={object.heading.clone()}>{ &object.heading }</code>
                        }
                        <span class="note">{ &number }</span>
                    </header>
                    { self.rows(format!("{} {number}", object.heading), rows) }
                </div>
            </>
        }
    }

    fn rows(&self, name: String, rows: &[Row]) -> Html {
        let note = |class: &'static str, message: Message| {
            let text = self.say.text(message);
            html! { <li {class} title={text.clone()}><span>{ text }</span></li> }
        };
        let row = |row: &Row| match *row {
            Row::Slot(slot) => self.slot(slot),
            Row::Block(line) => note("divider", at_line("variables-block-at", "variables-block", line)),
            Row::Closure => note("divider", message("variables-closure")),
            Row::ClosureOf(label) => {
                let owner =
                    label_text(label, "").map(|owner| message("variables-closure-of").with("call", Arg::text(owner)));
                note("divider", owner.unwrap_or(message("variables-closure")))
            }
            Row::More(count) => note("aside", message("sight-more").with("count", count)),
            Row::Note(id) => note("aside", message(id)),
        };
        html! { <ul aria-label={name}>{ for rows.iter().map(row) }</ul> }
    }

    fn slot(&self, Slot { name, value, changed }: &Slot) -> Html {
        let code = |class: &'static str, text: &str| html! { <code {class} title={text.to_owned()}>{ text }</code> };
        let words =
            |id, hint| html! { <span class="value is-vague" title={self.say.text(hint)}>{ self.say.text(id) }</span> };
        let value = match value {
            Value::Primitive(text) => code("value", text),
            Value::LeftOut(text) => code("value is-vague", text),
            Value::Uninitialised => words("variables-uninitialised", "variables-uninitialised-hint"),
            Value::Accessor => words("variables-accessor", "variables-accessor-hint"),
            Value::Object(id) => {
                let heading = self.sight.object(*id).map_or("", |object| &object.heading);
                if self.diagram.has_box(*id) {
                    self.reference(*id, heading)
                } else {
                    code("value is-function", heading)
                }
            }
        };
        html! {
            <li class={classes!("slot", changed.then_some("is-changed"))}>
                { code("name", name) }{ " " }{ value }{ " " }{ change_note(self.say, *changed) }
            </li>
        }
    }

    fn reference(&self, id: u32, heading: &str) -> Html {
        let show = move |event: MouseEvent| {
            if let Ok(Some(scroller)) = event.target_unchecked_into::<Element>().closest(".inspection") {
                reveal(&scroller, &format!("[data-object='{id}']"));
            }
        };
        html! {
            <button
                class={classes!("reference", self.lit_class(id))}
                onclick={show}
                onmouseenter={self.light(Some(id))}
                onmouseleave={self.light(None)}
                onfocus={self.light(Some(id))}
                onblur={self.light(None)}
            >
                <code>{ heading }</code>{ " " }<span>{ self.number(id) }</span>
            </button>
        }
    }

    fn arrows(&self, on_heap: bool) -> Html {
        let arrow = |arrow: &Arrow| {
            let (from, to) = (arrow.from * ROW, arrow.to * ROW);
            let path = if on_heap {
                let reach = (14.0 + (from - to).abs() / 10.0).min(MARGIN + 4.0);
                format!("M0 {from}C{reach} {from} {reach} {to} 2 {to}m5 -3.5l-5 3.5 5 3.5")
            } else {
                let (bend, tip) = (GUTTER * 0.55, GUTTER - 2.0);
                format!(
                    "M0 {from}C{bend} {from} {} {to} {} {to}H{tip}m-5 -3.5l5 3.5 -5 3.5",
                    GUTTER - bend - 6.0,
                    tip - 4.0
                )
            };
            html! { <path class={classes!(self.lit_class(arrow.object), arrow.is_changed.then_some("is-new"))} d={path} /> }
        };
        let view = format!("0 0 {} {}", if on_heap { MARGIN } else { GUTTER }, self.diagram.height() * ROW);
        html! {
            <div class="arrows" aria-hidden="true">
                <svg viewBox={view} preserveAspectRatio="none">
                    { for self.diagram.arrows.iter().filter(|arrow| arrow.starts_on_heap == on_heap).map(arrow) }
                </svg>
            </div>
        }
    }

    fn number(&self, id: u32) -> String {
        self.say.text(message("heap-number").with("number", id))
    }

    fn lit_class(&self, id: u32) -> Option<&'static str> {
        (**self.lit == Some(id)).then_some("is-lit")
    }

    fn light<E>(&self, id: Option<u32>) -> Callback<E> {
        let lit = self.lit.setter();
        Callback::from(move |_| lit.set(id))
    }
}

fn at_line(with_line: &'static str, without: &'static str, line: Option<u32>) -> Message {
    line.map_or(message(without), |line| message(with_line).with("line", line))
}
