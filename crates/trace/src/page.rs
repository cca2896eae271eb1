//! What a run shows of its page: the last paint, and the changes that wait for the next.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::Text;

/// The number of the `body`.
pub const PAGE_ROOT: u32 = 0;
/// How many unpainted changes are remembered.
const KEPT_CHANGES: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PageEvent {
    /// A write to the DOM that needs a frame to be seen.
    Changed(DomChange),
    /// A frame shows the changes so far. One with nothing new to show has no such event.
    Painted(Paint),
    /// A script read geometry while layout was out of date.
    ForcedLayout { read: Text },
    /// The display refreshed this many times while a frame waited for the thread.
    FramesSkipped { count: u32 },
    /// Queued tasks have to wait for the frame that answers a click.
    TasksHeld,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DomChange {
    pub node: u32,
    /// Its `#id`, or else its tag.
    pub target: Text,
    /// An attribute or property. Empty for the element's content.
    pub part: Text,
    /// The start of the new value.
    pub value: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paint {
    pub frame: u32,
    /// The nodes that differ from the paint before, by number. `None` for one that is gone.
    pub nodes: Vec<(u32, Option<PaintedNode>)>,
}

/// All of it is the user's text, to be treated as such.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PaintedNode {
    Text(Text),
    Element(PaintedElement),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PaintedElement {
    pub tag: Text,
    pub attributes: Vec<(Text, Text)>,
    /// What style sheets and `style` declare for it, weakest first.
    pub style: Vec<(Text, Text)>,
    pub scroll: [u32; 2],
    pub children: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screen {
    pub nodes: Rc<HashMap<u32, PaintedNode>>,
    /// The last frame that painted anything.
    pub frame: Option<u32>,
    /// Oldest first, and only the latest for each part of an element.
    pub unpainted: Vec<DomChange>,
}

impl Screen {
    pub fn apply(&mut self, event: &PageEvent) {
        match event {
            PageEvent::Changed(change) => remember(&mut self.unpainted, change),
            PageEvent::Painted(paint) => {
                let nodes = Rc::make_mut(&mut self.nodes);
                for (number, node) in &paint.nodes {
                    match node {
                        Some(node) => nodes.insert(*number, node.clone()),
                        None => nodes.remove(number),
                    };
                }
                self.frame = Some(paint.frame);
                self.unpainted.clear();
            }
            PageEvent::ForcedLayout { .. } | PageEvent::FramesSkipped { .. } | PageEvent::TasksHeld => {}
        }
    }
}

fn remember(changes: &mut Vec<DomChange>, change: &DomChange) {
    changes.retain(|earlier| (earlier.node, &earlier.part) != (change.node, &change.part));
    if changes.len() == KEPT_CHANGES {
        changes.remove(0);
    }
    changes.push(change.clone());
}

/// The net effect of many page events.
#[derive(Default)]
pub struct PageSummary {
    frame: Option<u32>,
    nodes: BTreeMap<u32, Option<PaintedNode>>,
    unpainted: Vec<DomChange>,
}

impl PageSummary {
    pub fn add(&mut self, event: &PageEvent) {
        match event {
            PageEvent::Changed(change) => remember(&mut self.unpainted, change),
            PageEvent::Painted(paint) => {
                self.frame = Some(paint.frame);
                self.nodes.extend(paint.nodes.iter().cloned());
                self.unpainted.clear();
            }
            PageEvent::ForcedLayout { .. } | PageEvent::FramesSkipped { .. } | PageEvent::TasksHeld => {}
        }
    }

    pub fn into_events(self) -> Vec<PageEvent> {
        let paint =
            self.frame.map(|frame| PageEvent::Painted(Paint { frame, nodes: self.nodes.into_iter().collect() }));
        paint.into_iter().chain(self.unpainted.into_iter().map(PageEvent::Changed)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_leaves_the_screen_as_its_events_would() {
        let write = |value: &str| {
            PageEvent::Changed(DomChange { node: 1, target: "p".into(), part: "".into(), value: value.into() })
        };
        let paint = |frame, nodes: &[(u32, Option<&str>)]| {
            let nodes = nodes.iter().map(|(number, text)| (*number, text.map(|text| PaintedNode::Text(text.into()))));
            PageEvent::Painted(Paint { frame, nodes: nodes.collect() })
        };
        let events =
            [write("a"), paint(1, &[(2, Some("a"))]), paint(2, &[(2, None), (3, Some("b"))]), write("c"), write("d")];
        let (mut played, mut skipped, mut summary) = (Screen::default(), Screen::default(), PageSummary::default());
        for event in &events {
            played.apply(event);
            summary.add(event);
        }
        summary.into_events().iter().for_each(|event| skipped.apply(event));
        assert_eq!(skipped, played);
        assert_eq!((played.nodes.len(), played.frame, played.unpainted.len()), (1, Some(2), 1));
    }
}
