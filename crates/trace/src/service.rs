//! How well a Node process served its traffic: latency, the loop-delay monitor's samples, and utilization.

use std::collections::BTreeMap;

use crate::{Entry, Event, MILLISECOND, Nanos, Snapshot, Text};

/// A shorter stretch of work holds nothing up noticeably.
const STALL: Nanos = MILLISECOND;

/// One request of the scenario's traffic.
#[derive(Clone, Debug, PartialEq)]
pub struct Served {
    pub number: u32,
    pub path: Text,
    pub arrived: Nanos,
    /// The step at which Node took it up.
    pub step: usize,
    /// From its arrival to the end of its response. `None` if that never came.
    pub latency: Option<Nanos>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percentiles {
    pub p50: Nanos,
    pub p99: Nanos,
    pub max: Nanos,
}

impl Percentiles {
    /// By nearest rank, of values and how often each occurs.
    pub fn of(values: impl IntoIterator<Item = (Nanos, u64)>) -> Option<Self> {
        let mut sorted: Vec<_> = values.into_iter().collect();
        sorted.sort_unstable();
        let total: u64 = sorted.iter().map(|(_, count)| count).sum();
        let rank = |percent: u64| {
            let mut seen = 0;
            sorted.iter().find_map(|(value, count)| {
                seen += count;
                (seen * 100 >= total * percent).then_some(*value)
            })
        };
        Some(Self { p50: rank(50)?, p99: rank(99)?, max: rank(100)? })
    }
}

/// What is compared between two runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub latency: Option<Percentiles>,
    pub delay: Option<Percentiles>,
    /// The share of the time in which the main thread was running something.
    pub utilization: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stall {
    since: Nanos,
    until: Nanos,
    step: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Service {
    /// In order of arrival.
    pub requests: Vec<Served>,
    /// The monitor's samples, and how often each was taken.
    pub delays: BTreeMap<Nanos, u64>,
    stalls: Vec<Stall>,
    /// The step of the last entry, and whether it left anything on the stack.
    last: (usize, bool),
    /// The time of the last entry, and how much of it was busy.
    reached: (Nanos, Nanos),
    /// The same at the first request and at the latest response.
    traffic: Option<[(Nanos, Nanos); 2]>,
}

impl Service {
    /// Takes in an entry of the main thread that belongs to `step` and has left the run in the state `after`.
    pub(crate) fn record(&mut self, entry: &Entry, step: usize, after: &Snapshot) {
        if matches!(entry.event, Event::Switched(_)) {
            return;
        }
        let (step_before, was_busy) = std::mem::replace(&mut self.last, (step, !after.stack.is_empty()));
        let (since, until) = (self.reached.0, entry.at);
        let while_running = |until: Nanos| if was_busy { until.saturating_sub(since) } else { 0 };
        let (busy, step_at_work) = match &entry.event {
            Event::Folded(fold) => (while_running(fold.since) + fold.busy, step),
            Event::Worked { .. } => (while_running(until), step),
            _ => (while_running(until), step_before),
        };
        if busy >= STALL {
            self.stalls.push(Stall { since: until.saturating_sub(busy), until, step: step_at_work });
        }
        self.reached = (until, self.reached.1 + busy);
        match &entry.event {
            Event::RequestArrived { request, path, since } => {
                self.requests.push(Served {
                    number: *request,
                    path: path.clone(),
                    arrived: *since,
                    step,
                    latency: None,
                });
                self.traffic.get_or_insert([self.reached; 2]);
            }
            Event::Sampled { delay, count } => *self.delays.entry(*delay).or_default() += u64::from(*count),
            Event::RequestEnded { request, status: Some(_) } => {
                if let Ok(index) = self.requests.binary_search_by_key(request, |served| served.number) {
                    self.requests[index].latency = Some(until.saturating_sub(self.requests[index].arrived));
                }
                self.traffic = self.traffic.map(|[first, _]| [first, self.reached]);
            }
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.requests.is_empty() && self.delays.is_empty()
    }

    /// Utilization is that during the traffic, or of the whole run if it has none.
    pub fn figures(&self) -> Figures {
        let [(start, busy_before), (end, busy)] = self.traffic.unwrap_or([(0, 0), self.reached]);
        Figures {
            latency: Percentiles::of(self.requests.iter().filter_map(|served| Some((served.latency?, 1)))),
            delay: Percentiles::of(self.delays.iter().map(|(delay, count)| (*delay, *count))),
            utilization: (end > start).then(|| (busy - busy_before) as f64 / (end - start) as f64),
        }
    }

    /// The step that shows the work which held a request up the longest, or its own start if nothing did.
    pub fn culprit(&self, served: &Served) -> usize {
        let ended = served.latency.map_or(Nanos::MAX, |latency| served.arrived + latency);
        let during = self.stalls.iter().filter(|stall| stall.until > served.arrived && stall.since < ended);
        during
            .max_by_key(|stall| stall.until.min(ended) - stall.since.max(served.arrived))
            .map_or(served.step, |stall| stall.step)
    }

    /// The slowest answered request in each of `count` equal stretches of the traffic, so that no spike is lost.
    pub fn slowest_by_arrival(&self, count: usize) -> Vec<&Served> {
        let (Some(first), Some(last)) = (self.requests.first(), self.requests.last()) else { return Vec::new() };
        let width = (last.arrived - first.arrived) / count as Nanos + 1;
        let stretch = |served: &Served| (served.arrived - first.arrived) / width;
        let stretches = self.requests.chunk_by(|one, next| stretch(one) == stretch(next));
        stretches
            .filter_map(|requests| requests.iter().max_by_key(|served| served.latency))
            .filter(|served| served.latency.is_some())
            .collect()
    }

    /// The samples counted under the nearest of 1, 2, 5, 10, 20, 50 ms and so on, from the least to the greatest.
    pub fn delay_histogram(&self) -> Vec<(Nanos, u64)> {
        let mark = |index: usize| [1, 2, 5][index % 3] * Nanos::pow(10, index as u32 / 3) * MILLISECOND;
        let nearest = |delay: Nanos| {
            (0..30).find(|index| delay as f64 <= (mark(*index) as f64 * mark(index + 1) as f64).sqrt()).unwrap_or(30)
        };
        let mut bins: Vec<(Nanos, u64)> = Vec::new();
        let least = self.delays.keys().next().map_or(0, |delay| nearest(*delay));
        for (delay, count) in &self.delays {
            let index = nearest(*delay) - least;
            bins.extend((bins.len()..=index).map(|missing| (mark(least + missing), 0)));
            bins[index].1 += count;
        }
        bins
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_sample_in_a_hundred_shows_in_the_maximum_but_not_in_p99() {
        assert_eq!(Percentiles::of([(500, 1), (10, 99)]), Some(Percentiles { p50: 10, p99: 10, max: 500 }));
        assert_eq!(Percentiles::of([]), None);
    }

    #[test]
    fn the_histogram_keeps_the_empty_bins_between_its_samples() {
        let service = Service { delays: [(10_400_000, 7), (52_000_000, 1)].into(), ..Service::default() };
        assert_eq!(service.delay_histogram(), [(10_000_000, 7), (20_000_000, 0), (50_000_000, 1)]);
    }
}
