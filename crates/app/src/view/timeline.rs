//! The timeline, which is also the scrubber.

use loopscope_trace::{Bar, Doing, FrameMark, JobKind, Label, Scale, Tick, Timeline};
use web_sys::Element;
use yew::prelude::*;

use super::styled::Styled;
use crate::Scene;
use crate::messages::{Catalogue, message, use_catalogue};
use crate::wording::{Tone, clock, duration, kind_name};

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub scene: Scene,
    pub scale: Scale,
    pub on_seek: Callback<usize>,
}

#[component]
pub fn TimelineView(TimelineProps { scene, scale, on_seek }: &TimelineProps) -> Html {
    let say = use_catalogue();
    let layout = use_memo((scene.run.clone(), *scale), |(run, scale)| {
        let timeline = Timeline { playback: &run.playback(), scale: *scale };
        (timeline.bars(), timeline.ticks(), timeline.frame_marks(), timeline.worker_rows())
    });
    let (bars, ticks, frames, workers) = &*layout;

    let on_scrub = {
        let (run, scale) = (scene.run.clone(), *scale);
        on_seek.reform(move |position| Timeline { playback: &run.playback(), scale }.step_at(position))
    };

    let (step, last, ms) = (scene.moment.step, scene.run.last_step(), clock(scene.moment.at));
    let position = Timeline { playback: &scene.run.playback(), scale: *scale }.position(step);
    let value = say.text(message("timeline-value").with("step", step).with("total", last).with("ms", ms));
    html! {
        <Scrubber {step} {last} {position} {value} flag={say.text(message("time").with("ms", ms))} {on_scrub}>
            <>{ for ticks.iter().map(|tick| ruler_mark(&say, tick)) }</>
            <>{ for frames.iter().map(|(position, mark)| frame_mark(&say, *position, *mark)) }</>
            <>{ for bars.iter().map(|bar| html! { <BarView bar={bar.clone()} tense={tense(bar, step)} /> }) }</>
            <>{ for workers.iter().map(|(name, bars)| named_row(name, bars, step)) }</>
        </Scrubber>
    }
}

#[derive(Properties, PartialEq)]
pub struct ScrubberProps {
    pub step: usize,
    pub last: usize,
    /// Of the playhead, as a fraction of the width.
    pub position: f64,
    /// The step, as a screen reader says it.
    pub value: String,
    /// The text on the playhead.
    pub flag: String,
    pub on_scrub: Callback<f64>,
    pub children: Html,
}

#[component]
pub fn Scrubber(props: &ScrubberProps) -> Html {
    let say = use_catalogue();
    let node = use_node_ref();
    let scrub = use_callback((node.clone(), props.on_scrub.clone()), |event: PointerEvent, (node, on_scrub)| {
        let Some(track) = node.cast::<Element>() else { return };
        if event.type_() == "pointerdown" && event.button() == 0 {
            // Capture fails only if the pointer is already gone.
            track.set_pointer_capture(event.pointer_id()).ok();
        }
        if track.has_pointer_capture(event.pointer_id()) {
            let rect = track.get_bounding_client_rect();
            on_scrub.emit((f64::from(event.client_x()) - rect.left()) / rect.width());
        }
    });
    html! {
        <div
            class="timeline"
            ref={node}
            role="slider"
            tabindex="0"
            aria-label={say.text("timeline")}
            aria-valuemin="0"
            aria-valuemax={props.last.to_string()}
            aria-valuenow={props.step.to_string()}
            aria-valuetext={props.value.clone()}
            onpointerdown={scrub.clone()}
            onpointermove={scrub}
        >
            { props.children.clone() }
            <Styled class="playhead" vars={vec![("--x", props.position)]}>
                <b>{ props.flag.clone() }</b>
            </Styled>
        </div>
    }
}

fn ruler_mark(say: &Catalogue, tick: &Tick) -> Html {
    html! {
        <Styled class={classes!("time", tick.is_frame.then_some("k-frame"))} vars={vec![("--x", tick.position)]}>
            if tick.is_frame {
                <i class="mark" />
            }
            { say.text(message("time").with("ms", clock(tick.at))) }
        </Styled>
    }
}

fn frame_mark(say: &Catalogue, position: f64, mark: FrameMark) -> Html {
    let tone = if mark == FrameMark::Painted { Tone::Frame } else { Tone::Bad };
    html! {
        <Styled class={classes!("refresh", tone.class())} vars={vec![("--x", position)]}>
            if let FrameMark::Dropped(Some(count)) = mark {
                <span>{ say.text(message("timeline-dropped").with("count", count)) }</span>
            }
        </Styled>
    }
}

pub fn named_row(name: &str, bars: &[Bar], step: usize) -> Html {
    html! {
        <div class="worker-row">
            <b>{ name }</b>
            { for bars.iter().map(|bar| html! { <BarView bar={bar.clone()} tense={tense(bar, step)} /> }) }
        </div>
    }
}

fn tense(bar: &Bar, step: usize) -> Option<&'static str> {
    if step < bar.first_step { Some("is-ahead") } else { (step <= bar.last_step).then_some("is-now") }
}

#[derive(Properties, PartialEq)]
struct BarProps {
    bar: Bar,
    tense: Option<&'static str>,
}

#[component]
fn BarView(BarProps { bar, tense }: &BarProps) -> Html {
    let say = use_catalogue();
    let repeats = |count: u64| say.text(message("timeline-repeats").with("count", count));
    let (tone, text, texture) = match &bar.doing {
        Doing::Job(kind, _) | Doing::Call(Some(kind), _) if bar.count > 1 => {
            (Tone::of(*kind), repeats(bar.count.into()), Some("is-burst"))
        }
        _ if bar.count > 1 => (Tone::Sync, repeats(bar.count.into()), Some("is-burst")),
        Doing::Job(kind, label) => (Tone::of(*kind), job_name(&say, *kind, label), None),
        Doing::Call(job, label) => (Tone::within(*job), name(label).unwrap_or_else(|| say.text("kind-call")), None),
        Doing::Idle => (Tone::Sync, say.text("timeline-idle"), Some("is-idle")),
        Doing::Folded(count) => (Tone::Sync, repeats(*count), Some("is-burst")),
        Doing::LongTask(time) => {
            (Tone::Bad, say.text(message("timeline-long-task").with("ms", duration(*time))), Some("hatch"))
        }
    };
    html! {
        <Styled
            class={classes!("span", tone.class(), texture.or(*tense), (bar.row > 0).then_some("is-nested"))}
            title={text.clone()}
            vars={vec![("--x", bar.left), ("--w", bar.right - bar.left), ("--depth", bar.row as f64)]}
        >
            if texture.is_none() {
                <i class="mark" />
            }
            <span>{ text }</span>
        </Styled>
    }
}

fn job_name(say: &Catalogue, kind: JobKind, label: &Label) -> String {
    name(label).unwrap_or_else(|| say.text(kind_name(kind)))
}

fn name(label: &Label) -> Option<String> {
    match label {
        Label::None => None,
        Label::Logs(text) | Label::Function(text) | Label::Code(text) | Label::Step(text) => Some(text.to_string()),
    }
}
