//! Makes one trace, in order of time, out of the records of all the agents.

use std::collections::VecDeque;

use loopscope_trace::{AgentId, Ending, Entry, Event, Nanos};

#[derive(Default)]
struct Record {
    /// Entries that some other agent may yet precede.
    held: VecDeque<Entry>,
    /// The verdict on a loop that cannot end. It ends the run only if nothing terminates the worker.
    stuck: Option<Entry>,
    shows_spans: bool,
    /// The trace has its start, and not yet its end.
    is_open: bool,
}

pub(super) struct Merge {
    sink: Box<dyn FnMut(Vec<Entry>)>,
    records: Vec<Record>,
    current: AgentId,
    reached: Nanos,
    has_ended: bool,
}

impl Merge {
    pub fn new(sink: Box<dyn FnMut(Vec<Entry>)>) -> Self {
        Self { sink, records: Vec::new(), current: AgentId::MAIN, reached: 0, has_ended: false }
    }

    pub fn add_agent(&mut self, shows_spans: bool) {
        self.records.push(Record { shows_spans, ..Record::default() });
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn take(&mut self, agent: AgentId, chunk: Vec<Entry>) {
        if let ([_], Some(last)) = (self.records.as_slice(), chunk.last()) {
            (self.reached, self.has_ended) = (last.at, matches!(last.event, Event::Ended(_)));
            return (self.sink)(chunk);
        }
        let record = &mut self.records[agent.index()];
        let shows_spans = record.shows_spans;
        record.held.extend(chunk.into_iter().map(|entry| if shows_spans { entry } else { entry.without_spans() }));
    }

    /// A worker that finishes or fails ends only itself. Anything that we could not simulate ends the run.
    pub fn settle_ending(&mut self, agent: AgentId, is_stuck: bool) {
        let record = &mut self.records[agent.index()];
        match record.held.back_mut().filter(|_| agent != AgentId::MAIN).map(|last| &mut last.event) {
            Some(last @ Event::Ended(Ending::Idle | Ending::Exited { .. })) => {
                *last = Event::WorkerEnded { terminated: false };
            }
            Some(_) if is_stuck => record.stuck = record.held.pop_back(),
            _ => {}
        }
    }

    /// Forgets what a worker did after it was terminated.
    pub fn cut(&mut self, agent: AgentId, at: Nanos) {
        let record = &mut self.records[agent.index()];
        record.stuck = None;
        record.held.truncate(record.held.partition_point(|entry| entry.at <= at));
        let is_open = match record.held.back() {
            Some(last) => !matches!(last.event, Event::WorkerEnded { .. } | Event::Ended(_)),
            None => record.is_open,
        };
        if is_open {
            record.held.push_back(Entry { at, span: None, event: Event::WorkerEnded { terminated: true } });
        }
    }

    /// Sends on everything before `horizon`. With none, no agent has anything left to do.
    pub fn release(&mut self, horizon: Option<Nanos>) {
        let mut chunk = Vec::new();
        while let Some((agent, mut entry)) = self.next_before(horizon) {
            // An agent records its sleep, or a fold, only once that is over.
            entry.at = entry.at.max(self.reached);
            self.reached = entry.at;
            self.has_ended = matches!(entry.event, Event::Ended(_));
            self.records[agent.index()].is_open = !matches!(entry.event, Event::WorkerEnded { .. });
            if std::mem::replace(&mut self.current, agent) != agent {
                chunk.push(Entry { at: entry.at, span: None, event: Event::Switched(agent) });
            }
            chunk.push(entry);
        }
        if !chunk.is_empty() {
            (self.sink)(chunk);
        }
    }

    fn next_before(&mut self, horizon: Option<Nanos>) -> Option<(AgentId, Entry)> {
        if self.has_ended {
            return None;
        }
        let fronts =
            self.records.iter().enumerate().filter_map(|(index, record)| Some((record.held.front()?.at, index)));
        let (index, entry) = match (fronts.min(), horizon) {
            (Some((at, index)), _) if horizon.is_none_or(|horizon| at < horizon) => {
                (index, self.records[index].held.pop_front()?)
            }
            (_, None) => {
                self.records.iter_mut().enumerate().find_map(|(index, record)| Some((index, record.stuck.take()?)))?
            }
            _ => return None,
        };
        Some((AgentId(index as u32), entry))
    }
}
