//! Every chain and every rule, checked against a plain replay of the trace.

use std::collections::{BTreeMap, BTreeSet};

use loopscope_cases::Case;
use loopscope_trace::*;
use loopscope_wording::{cause_caption, order_caption};

use crate::{play, say, with_engine_stack};

/// A run with more pairs of lines than this has that many drawn, from a fixed seed.
const PAIRS: usize = 400;

/// Lines that are logged in, between and after folded stretches.
const FOLDING: [&str; 4] = [
    "for (let i = 0; i < 3000; i++) setTimeout(() => i % 400 || console.log(i), i % 7); console.log('set')",
    "(async () => { for (let i = 0; i < 9000; i++) { await null; if (i % 900 === 0) console.log(i); } })();
     setTimeout(() => console.log('timer'))",
    "let p = Promise.resolve(); for (let i = 0; i < 3000; i++) p = p.then(() => i % 500 || console.log(i))",
    "let n = 0; const id = setInterval(() => { queueMicrotask(() => console.log(n)); if (++n === 5000) clearInterval(id) }, 2)",
];

pub fn cases() -> impl Iterator<Item = Case> {
    loopscope_cases::all().filter(|case| !case.name.starts_with("heavy/"))
}

fn top_job(snapshot: &Snapshot) -> Option<JobId> {
    snapshot.stack.iter().rev().find_map(|frame| match frame {
        Frame::Job { job, .. } => Some(*job),
        Frame::Call(_) => None,
    })
}

/// A run, with the job that was running at each entry and the state in which each job started.
struct Replay {
    playback: Playback,
    running: Vec<(AgentId, Option<JobId>)>,
    starts: BTreeMap<JobId, usize>,
}

impl Replay {
    fn of(playback: Playback) -> Self {
        let (mut snapshot, mut running, mut starts) = (Snapshot::default(), Vec::new(), BTreeMap::new());
        for (index, entry) in playback.entries().iter().enumerate() {
            running.push((snapshot.agent, top_job(&snapshot)));
            if let Event::Started { job, .. } | Event::Invoked { job, .. } = entry.event {
                starts.insert(job, index);
            }
            snapshot.apply(entry).unwrap();
        }
        Self { playback, running, starts }
    }

    /// Whether some event of the step fits, given the job that was running then.
    fn shows(&self, step: usize, fits: impl Fn(&Event, Option<JobId>) -> bool) -> bool {
        let first = step.checked_sub(1).map_or(0, |before| self.playback.entries_applied(before).unwrap());
        (first..self.playback.entries_applied(step).unwrap())
            .any(|index| fits(&self.playback.entries()[index].event, self.running[index].1))
    }

    fn shows_tie(&self, step: usize, job: JobId, tie: Tie, by: JobId) -> bool {
        self.shows(step, |event, running| match (event, tie) {
            (Event::Added { job: it, .. }, Tie::Scheduled) | (Event::Invoked { job: it, .. }, Tie::Called) => {
                *it == job && running == Some(by)
            }
            (Event::Moved { job: it, why: MoveReason::PromiseFulfilled, .. }, Tie::Fulfilled)
            | (Event::Moved { job: it, why: MoveReason::PromiseRejected, .. }, Tie::Rejected) => {
                *it == job && running == Some(by)
            }
            (Event::Added { job: it, card, .. }, Tie::Beat) => *it == job && matches!(card.kind, JobKind::Interval(_)),
            (Event::Added { job: it, .. } | Event::Invoked { job: it, .. }, Tie::After) => {
                *it == job && running.is_none()
            }
            (Event::Folded(_), Tie::Folded | Tie::After) => true,
            (Event::Folded(fold), Tie::Scheduled) => fold.jobs == 0 && running == Some(by),
            _ => false,
        })
    }

    fn agent_of(&self, job: JobId) -> Option<AgentId> {
        Some(self.running[*self.starts.get(&job)?].0)
    }

    fn before_start_of(&self, job: JobId) -> Option<Snapshot> {
        let start = *self.starts.get(&job)?;
        let earlier = self.playback.step_of_entry(start).checked_sub(1).unwrap();
        let mut snapshot = self.playback.moment(earlier).unwrap().snapshot;
        for entry in &self.playback.entries()[self.playback.entries_applied(earlier).unwrap()..start] {
            snapshot.apply(entry).unwrap();
        }
        Some(snapshot)
    }

    fn is_true_link(&self, Link { step, cause }: &Link) -> bool {
        let shows = |fits: &dyn Fn(&Event, Option<JobId>) -> bool| self.shows(*step, fits);
        match cause {
            Cause::Logged { by } => {
                shows(&|event, running| matches!(event, Event::Logged { .. }) && running == Some(by.job))
            }
            Cause::LoggedByHost { .. } => {
                shows(&|event, running| matches!(event, Event::Logged { .. }) && running.is_none())
            }
            Cause::Arrived { job, why } => shows(
                &|event, _| matches!(event, Event::Moved { job: it, why: its, .. } if *it == job.job && its == why),
            ),
            Cause::Tied { job, tie: Tie::Crossed, by } => self.agent_of(job.job) != self.agent_of(by.job),
            Cause::Tied { job, tie, by } => self.shows_tie(*step, job.job, *tie, by.job),
            Cause::Repeated { times, .. } => *times > 1,
            Cause::Script(script) => {
                script.card.kind.is_top_level() && self.agent_of(script.job) == Some(AgentId::MAIN)
            }
            Cause::Scenario(_) => true,
        }
    }

    fn is_true_rule(&self, order: &Order) -> bool {
        let [Some(first), Some(second)] = &order.jobs else {
            return matches!(order.rule, Rule::RejectionCheck | Rule::HostWrote | Rule::Threads);
        };
        let ties = |ties: &[Tie]| ties.iter().any(|tie| self.shows_tie(order.step, second.job, *tie, first.job));
        let [own_start, other_start] = [first, second].map(|actor| self.starts.get(&actor.job));
        match order.rule {
            Rule::SameJob => return first.job == second.job,
            Rule::RunToCompletion => return ties(&[Tie::Scheduled]),
            Rule::Unblocked => return ties(&[Tie::Fulfilled, Tie::Rejected]),
            Rule::NextBeat => return ties(&[Tie::Beat]),
            Rule::Threads => return self.agent_of(first.job) != self.agent_of(second.job),
            Rule::Folded => return self.shows(order.step, |event, _| matches!(event, Event::Folded(_))),
            Rule::Nested => {
                return [own_start, other_start].into_iter().flatten().any(|start| self.running[*start].1.is_some());
            }
            _ if other_start.is_some() && own_start >= other_start => return false,
            _ => {}
        }
        let Some(before) = self.before_start_of(first.job) else {
            return matches!(order.rule, Rule::MicrotasksFirst | Rule::BetweenListeners)
                && first.card.kind.is_between_tasks();
        };
        let places = [first, second].map(|actor| before.board.get(actor.job).map(|pending| pending.place));
        let lanes = places.map(|place| match place {
            Some(Place::Queued { lane, .. }) => Some(lane),
            _ => None,
        });
        let delays = [first, second].map(|actor| match actor.card.kind {
            JobKind::Timeout(delay) | JobKind::Interval(delay) => Some(delay.ms),
            _ => None,
        });
        let is_micro = lanes.map(|lane| matches!(lane, Some(Lane::Microtasks | Lane::NextTick)));
        match order.rule {
            Rule::QueuedFirst(lane) => {
                let queued = before.board.queued(lane).map(|pending| pending.job);
                queued.filter(|job| [first.job, second.job].contains(job)).eq([first.job, second.job])
            }
            Rule::TopLevelFirst => first.card.kind.is_top_level(),
            Rule::MicrotasksFirst => is_micro == [true, false],
            Rule::BetweenListeners => is_micro[0] && !before.stack.is_empty() && second.card.kind == JobKind::Listener,
            Rule::TicksFirst => lanes == [Some(Lane::NextTick), Some(Lane::Microtasks)],
            Rule::MicrotasksDrain => lanes == [Some(Lane::Microtasks), Some(Lane::NextTick)],
            Rule::ModuleIsMicrotask => lanes == [Some(Lane::Microtasks), Some(Lane::NextTick)] && before.module,
            Rule::NoCheckpoint => is_micro == [false, true],
            Rule::SetFirst => delays[0].is_some() && delays[0] == delays[1],
            Rule::DueFirst([own, other]) => {
                own <= other && own <= before.at.max(self.playback.entries()[*own_start.unwrap()].at)
            }
            Rule::ZeroQueuedAtOnce => before.host == Host::Browser && delays[0] == Some(0) && delays[1] > Some(0),
            Rule::TimerList => before.host == Host::Node && delays[0] != delays[1] && delays[1].is_some(),
            Rule::Phases([own, other]) => {
                let started_in = |start: &usize| match self.playback.entries()[*start].event {
                    Event::Started { why: StartReason::InPhase(phase), .. } => Some(phase),
                    _ => None,
                };
                own != other
                    && own_start.and_then(started_in) == Some(own)
                    && other_start.is_none_or(|start| started_in(start) == Some(other))
            }
            Rule::NewestFirst => lanes == [Some(Lane::Phase(Phase::Close)); 2] && first.job > second.job,
            Rule::Priority => {
                matches!(places, [Some(Place::Queued { rank, .. }), Some(Place::Queued { rank: lower, .. })] if rank < lower)
            }
            Rule::RenderSteps => before.is_rendering(),
            Rule::WithinTask => !before.stack.is_empty(),
            Rule::InTurn | Rule::CalledDirectly => places[0].is_none() || !before.stack.is_empty(),
            Rule::AfterLoop => before.host == Host::Node && places[1].is_none(),
            Rule::StillWaiting(wait) => places[1] == Some(Place::Waiting(wait)),
            Rule::NotArrived | Rule::NotYetScheduled => places[1].is_none(),
            Rule::Race => self.shows(order.step, |event, _| matches!(event, Event::Chose { .. })),
            Rule::MissedPoll => {
                lanes[0] == Some(Lane::Phase(Phase::Poll))
                    && matches!(places[1], Some(Place::Waiting(Wait::Io { .. } | Wait::Pool { .. })))
            }
            Rule::ServedFirst => places.iter().all(Option::is_some),
            _ => false,
        }
    }

    /// Whether the other answer at the deciding step lets the job that lost start first.
    fn race_can_flip(&self, order: &Order, source: &str, options: &Options) -> bool {
        let entries = &self.playback.entries()[..self.playback.entries_applied(order.step).unwrap()];
        let answer = |entry: &Entry| if let Event::Chose { answer, .. } = entry.event { Some(answer) } else { None };
        let mut choices: Vec<_> = entries.iter().filter_map(answer).collect();
        *choices.last_mut().unwrap() ^= true;
        let flipped = Self::of(play(source, &Options { choices, ..options.clone() }));
        // Ids can shift after the fork, so a job is known by its card and by how many like it were made before.
        let [first, second] = order.jobs.each_ref().map(|actor| {
            let Actor { job, card } = actor.as_ref()?;
            let nth = self.made_like(card).position(|made| made == *job)?;
            flipped.starts.get(&flipped.made_like(card).nth(nth)?)
        });
        second.is_some() && (first.is_none() || second < first)
    }

    fn made_like<'a>(&'a self, like: &'a Card) -> impl Iterator<Item = JobId> + 'a {
        self.playback.entries().iter().filter_map(move |entry| match &entry.event {
            Event::Added { job, card, .. } | Event::Invoked { job, card } if card == like => Some(*job),
            _ => None,
        })
    }
}

fn pairs(lines: usize) -> Vec<(usize, usize)> {
    if lines * lines <= 2 * PAIRS {
        return (0..lines).flat_map(|late| (0..late).map(move |early| (early, late))).collect();
    }
    let mut random = fastrand::Rng::with_seed(5);
    let mut draw = |reach: usize| {
        let late = random.usize(1..lines);
        (random.usize(late.saturating_sub(reach)..late), late)
    };
    [3, lines].into_iter().cycle().take(PAIRS).map(&mut draw).collect()
}

/// Returns each pair's rule.
fn check_run(name: &str, source: &str, options: &Options, faults: &mut BTreeSet<String>) -> Vec<Rule> {
    let replay = Replay::of(play(source, options));
    let (causes, lines) = (Causes::of(&replay.playback), replay.playback.head().console_len);
    let has_world = options.scenario != Scenario::default();
    for write in (0..lines).step_by(lines.div_ceil(PAIRS).max(1)) {
        let chain = causes.chain(write);
        let ends_well = match chain.last().map(|link| &link.cause) {
            Some(Cause::Script(_)) => true,
            Some(Cause::Scenario(_)) => has_world,
            _ => false,
        };
        let is_in_order = chain.is_sorted_by(|later, earlier| later.step >= earlier.step);
        chain.iter().for_each(|link| drop(say(&cause_caption(&link.cause))));
        if !ends_well || !is_in_order || !chain.iter().all(|link| replay.is_true_link(link)) {
            faults.insert(format!("{name}: line {write} has the chain {chain:?}"));
        }
    }
    let rule = |(early, late)| {
        let order = causes.order(early, late).unwrap_or_else(|| panic!("{name}: no rule for {early} and {late}"));
        let [early, late] = [early, late].map(|write| replay.playback.console_write(write).unwrap());
        let caption = order_caption(&order, [early.text, late.text]);
        let sentence = say(&caption);
        let can_flip = order.rule != Rule::Race || replay.race_can_flip(&order, source, options);
        if order.step > late.step || !replay.is_true_rule(&order) || !can_flip {
            faults.insert(format!("{name}: {sentence}"));
        }
        order.rule
    };
    pairs(lines).into_iter().map(rule).collect()
}

#[test]
fn any_two_lines_get_a_true_rule_and_every_chain_ends_at_the_script_or_the_scenario() {
    with_engine_stack(|| {
        let mut faults = BTreeSet::new();
        let rules: Vec<_> =
            cases().flat_map(|case| check_run(case.name, case.source, &case.options, &mut faults)).collect();
        let general = rules
            .iter()
            .filter(|rule| matches!(rule, Rule::ServedFirst | Rule::NotYetScheduled | Rule::HostWrote))
            .count();
        println!("{} pairs, {general} of them with a general reason", rules.len());
        assert!(faults.is_empty(), "{faults:#?}");
        assert!(general * 100 < rules.len(), "{general} of {} pairs get only a general reason", rules.len());
    });
}

#[test]
fn the_same_holds_across_folded_stretches() {
    with_engine_stack(|| {
        let mut faults = BTreeSet::new();
        for (source, host) in FOLDING.into_iter().flat_map(|source| [(source, Host::Browser), (source, Host::Node)]) {
            let options = Options { host, ..Options::default() };
            assert!(
                play(source, &options).entries().iter().any(|entry| matches!(entry.event, Event::Folded(_))),
                "{source}"
            );
            assert!(!check_run(source, source, &options, &mut faults).is_empty());
        }
        assert!(faults.is_empty(), "{faults:#?}");
    });
}
