//! What the views are functions of.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use loopscope_trace::{Ending, Entry, Event, Host, Moment, Playback, Request, Snapshot};

/// A cheap handle on a run as far as it has got. A run only grows, so equal handles draw the same.
#[derive(Clone, Debug, Default)]
pub struct Run {
    playback: Rc<RefCell<Playback>>,
    chunks: usize,
    request: Option<Rc<Request>>,
}

impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_run(other) && self.chunks == other.chunks
    }
}

impl Run {
    /// The run that the engine is about to make of this.
    pub fn answering(request: Request) -> Self {
        Self { request: Some(Rc::new(request)), ..Self::default() }
    }

    pub fn of(entries: Vec<Entry>) -> Self {
        let mut run = Self::default();
        run.extend(entries);
        run
    }

    /// The run of a trace file, or why it is not all of one run.
    pub fn whole(entries: Vec<Entry>) -> Result<Self, String> {
        let run = Self::default();
        run.playback.borrow_mut().ingest(entries).map_err(|inconsistency| inconsistency.to_string())?;
        if run.has_ended() { Ok(run) } else { Err("it has no ending".to_owned()) }
    }

    /// The empty stage of a host, for when there is no run to show.
    pub fn blank(host: Host) -> Self {
        Self::of(vec![Entry { at: 0, span: None, event: Event::Began { host, module: false } }])
    }

    /// A trace that contradicts itself is cut short as a crash, since the rest of it could only mislead.
    pub fn extend(&mut self, chunk: Vec<Entry>) {
        self.chunks += 1;
        let ingested = self.playback.borrow_mut().ingest(chunk);
        if let Err(inconsistency) = ingested {
            self.end(Ending::Crashed { message: inconsistency.to_string() });
        }
    }

    /// Ends the run from outside, unless it has ended by itself.
    pub fn end(&mut self, ending: Ending) {
        if !self.has_ended() {
            let at = self.playback().head().at;
            self.extend(vec![Entry { at, span: None, event: Event::Ended(ending) }]);
        }
    }

    /// Whether both are handles on one run, however far each has got.
    pub fn is_same_run(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.playback, &other.playback)
    }

    /// What makes the engine run it again, if that is known.
    pub fn request(&self) -> Option<&Request> {
        self.request.as_deref()
    }

    pub fn playback(&self) -> Ref<'_, Playback> {
        self.playback.borrow()
    }

    pub fn has_ended(&self) -> bool {
        self.playback().ending().is_some()
    }

    pub fn last_step(&self) -> usize {
        self.playback().step_count().saturating_sub(1)
    }
}

/// A run at one step.
#[derive(Clone, Debug)]
pub struct Scene {
    pub run: Run,
    pub moment: Rc<Moment>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.run == other.run && self.moment.step == other.moment.step
    }
}

impl Scene {
    /// `None` if the run has no such step.
    pub fn new(run: &Run, step: usize) -> Option<Self> {
        Some(Self { run: run.clone(), moment: Rc::new(run.playback().moment(step)?) })
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.moment.snapshot
    }
}
