//! Where each box and arrow of the Variables tab goes. Every row is as high as any other, so nothing is measured.

use std::collections::BTreeMap;

use loopscope_trace::{Activation, HeapObject, Label, ObjectKind, Relation, Sight, Slot, Value};

/// Between two boxes, in rows.
const GAP: f64 = 0.375;

/// One line of a box, under its heading.
#[derive(Clone, Copy)]
pub enum Row<'s> {
    Slot(&'s Slot),
    Block(Option<u32>),
    ClosureOf(&'s Label),
    Closure,
    More(usize),
    Note(&'static str),
}

pub struct Placed<'s, T> {
    pub subject: &'s T,
    pub rows: Vec<Row<'s>>,
    /// The room above it, in rows.
    pub gap: f64,
}

/// From the middle of a row to the middle of an object's heading, in rows from the top.
pub struct Arrow {
    pub from: f64,
    pub to: f64,
    pub object: u32,
    pub is_changed: bool,
    pub starts_on_heap: bool,
}

#[derive(Default)]
pub struct Diagram<'s> {
    pub frames: Vec<Placed<'s, Activation>>,
    pub heap: Vec<Placed<'s, HeapObject>>,
    pub arrows: Vec<Arrow>,
    /// The top of each object that has a box.
    tops: BTreeMap<u32, f64>,
    frames_end: f64,
    heap_end: f64,
}

impl<'s> Diagram<'s> {
    pub fn of(sight: &'s Sight) -> Self {
        let (mut diagram, mut uses) = (Self::default(), BTreeMap::<u32, usize>::new());
        let members = sight.heap.iter().flat_map(|object| object.members.iter().chain(&object.closure));
        for slot in sight.scopes().flat_map(|scope| &scope.variables).chain(members) {
            if let Value::Object(id) = slot.value {
                *uses.entry(id).or_default() += 1;
            }
        }
        // A function with nothing inside it and one name is written in place.
        let boxed = |id| {
            let is_plain = |object: &HeapObject| object.members.is_empty() && object.closure.is_empty();
            sight.object(id).filter(|object| object.kind != ObjectKind::Function || !is_plain(object) || uses[&id] > 1)
        };
        for frame in &sight.frames {
            let (rows, gap) = (frame_rows(frame), if diagram.frames.is_empty() { 0.0 } else { GAP });
            let top = diagram.frames_end + gap;
            diagram.frames_end = top + 1.0 + rows.len() as f64;
            diagram.frames.push(Placed { subject: frame, rows: rows.clone(), gap });
            diagram.link(&rows, top, false, &boxed);
        }
        diagram
    }

    pub fn height(&self) -> f64 {
        self.frames_end.max(self.heap_end)
    }

    pub fn has_box(&self, object: u32) -> bool {
        self.tops.contains_key(&object)
    }

    /// Draws the arrows out of a box. What they reach first goes level with its row if there is room, or else below.
    fn link(
        &mut self,
        rows: &[Row<'s>],
        top: f64,
        starts_on_heap: bool,
        boxed: &dyn Fn(u32) -> Option<&'s HeapObject>,
    ) {
        for (index, row) in rows.iter().enumerate() {
            let &Row::Slot(&Slot { value: Value::Object(id), changed, .. }) = row else { continue };
            let Some(object) = boxed(id) else { continue };
            let from = top + 1.0 + index as f64;
            if !self.has_box(id) {
                let rows = object_rows(object);
                let top = from.max(self.heap_end + GAP);
                self.tops.insert(id, top);
                self.heap.push(Placed { subject: object, rows: rows.clone(), gap: top - self.heap_end });
                self.heap_end = top + 1.0 + rows.len() as f64;
                self.link(&rows, top, true, boxed);
            }
            let to = self.tops[&id] + 0.5;
            self.arrows.push(Arrow { from: from + 0.5, to, object: id, is_changed: changed, starts_on_heap });
        }
    }
}

fn listed(slots: &[Slot], more: usize) -> impl Iterator<Item = Row<'_>> {
    slots.iter().map(Row::Slot).chain((more > 0).then_some(Row::More(more)))
}

fn frame_rows(frame: &Activation) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for scope in frame.scopes.iter().filter(|scope| !scope.variables.is_empty()) {
        rows.extend(match &scope.relation {
            Relation::Own => None,
            Relation::Block { line } => Some(Row::Block(*line)),
            Relation::Closure(label) => Some(Row::ClosureOf(label)),
        });
        rows.extend(listed(&scope.variables, scope.more));
    }
    if rows.is_empty() {
        rows.push(Row::Note(if frame.scopes.is_empty() { "variables-unreadable" } else { "variables-none" }));
    }
    rows
}

fn object_rows(object: &HeapObject) -> Vec<Row<'_>> {
    let heading = (!object.closure.is_empty()).then_some(Row::Closure);
    listed(&object.members, object.more).chain(heading).chain(listed(&object.closure, 0)).collect()
}
