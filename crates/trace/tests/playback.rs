//! Snapshots, steps and the timeline, on traces written out by the tests.

use loopscope_trace::*;

const MICROTASKS: Place = Place::back_of(Lane::Microtasks);
const TASKS: Place = Place::back_of(Lane::Tasks);
const TIMER: JobKind = JobKind::Timeout(Delay { ms: 0, asked: None });
const SOMEWHERE: Span = Span { start: 0, end: 1, line: 1 };

struct Script {
    entries: Vec<Entry>,
    now: Nanos,
}

impl Script {
    /// A run whose script, job 0, has just started.
    fn new(host: Host) -> Self {
        let mut script = Self { entries: Vec::new(), now: 0 };
        script.then(Event::Began { host, module: false });
        script.then(Event::Invoked { job: JobId(0), card: card(JobKind::Script) });
        script
    }

    fn then(&mut self, event: Event) -> &mut Self {
        self.entries.push(Entry { at: self.now, span: None, event });
        self
    }

    fn add(&mut self, job: u32, kind: JobKind, place: Place) -> &mut Self {
        self.then(Event::Added { job: JobId(job), card: card(kind), place })
    }

    fn queue(&mut self, job: u32) -> &mut Self {
        self.then(Event::Moved { job: JobId(job), place: TASKS, why: MoveReason::TimerDue, card: None })
    }

    fn finish(&mut self, job: u32) -> &mut Self {
        self.then(Event::Finished { job: JobId(job) })
    }

    /// Runs a job whose callback logs once and takes `time`.
    fn run(&mut self, job: u32, time: Nanos) -> &mut Self {
        self.then(Event::Started { job: JobId(job), why: StartReason::OldestTask }).then(Event::Entered(call(None)));
        self.now += time;
        self.then(Event::Logged { level: Level::Log, text: format!("{job}\n") });
        self.then(Event::Left(Exit::Returned(None))).finish(job)
    }

    fn play(&self) -> Result<Playback, Inconsistency> {
        let mut playback = Playback::default();
        playback.ingest(self.entries.clone()).map(|()| playback)
    }

    /// The name of the event behind each step after the script's start.
    fn steps(&self) -> Vec<String> {
        let playback = self.play().unwrap();
        let name = |step| format!("{:?}", playback.moment(step).unwrap().entry.event);
        (2..playback.step_count()).map(|step| name(step).chars().take_while(|c| c.is_alphabetic()).collect()).collect()
    }
}

fn card(kind: JobKind) -> Card {
    Card { kind, label: Label::None, span: None }
}

fn call(from: Option<Span>) -> Call {
    Call { label: Label::Function("f".into()), arguments: String::new(), span: Some(SOMEWHERE), from, resumed: false }
}

fn ids<'a>(jobs: impl Iterator<Item = &'a Pending>) -> Vec<u32> {
    jobs.map(|pending| pending.job.0).collect()
}

/// 10,000 cards wait while 70,000 tasks run.
fn huge() -> Script {
    let mut script = Script::new(Host::Browser);
    for job in 1..=10_000 {
        script.add(job, JobKind::Then, Place::Waiting(Wait::Promise));
    }
    script.finish(0);
    for job in 10_001..80_000 {
        script.add(job, TIMER, TASKS).run(job, Nanos::from(job % 7) * MICROSECOND);
    }
    script
}

#[test]
fn a_lane_keeps_rank_and_then_arrival_order() {
    let ranked = |rank| Place::Queued { lane: Lane::Tasks, rank };
    let mut script = Script::new(Host::Browser);
    script.add(1, TIMER, ranked(5)).add(2, TIMER, ranked(1)).add(3, TIMER, ranked(5)).add(4, TIMER, ranked(1));
    assert_eq!(ids(script.play().unwrap().head().board.queued(Lane::Tasks)), [2, 4, 1, 3]);
}

#[test]
fn a_trace_that_contradicts_itself_is_reported() {
    let fault = |write: fn(&mut Script) -> &mut Script| write(&mut Script::new(Host::Browser)).play().err();
    assert_eq!(fault(|s| s.run(1, 0)), Some(Inconsistency::NotPending(JobId(1))));
    assert_eq!(
        fault(|s| s.add(1, JobKind::Then, Place::Waiting(Wait::Promise)).run(1, 0)),
        Some(Inconsistency::NotQueued(JobId(1)))
    );
    assert_eq!(fault(|s| s.add(1, TIMER, TASKS).add(1, TIMER, TASKS)), Some(Inconsistency::AlreadyPending(JobId(1))));
    assert_eq!(fault(|s| s.then(Event::Entered(call(None))).finish(0)), Some(Inconsistency::NotOnTop(JobId(0))));
    assert_eq!(fault(|s| s.then(Event::Left(Exit::Threw))), Some(Inconsistency::NoCallOnTop));
    assert_eq!(fault(|s| s.then(Event::Ended(Ending::Idle)).finish(0)), Some(Inconsistency::AfterEnd));
}

#[test]
fn a_job_and_its_callback_start_in_one_step_and_end_in_none() {
    let mut script = Script::new(Host::Browser);
    script.add(1, TIMER, TASKS).finish(0).run(1, 0).then(Event::Ended(Ending::Idle));
    assert_eq!(script.steps(), ["Added", "Finished", "Started", "Logged", "Ended"]);
    let started = script.play().unwrap().moment(4).unwrap().snapshot;
    assert!(started.stack.len() == 2 && started.is_callback(1));
}

#[test]
fn an_await_is_one_step_and_a_return_to_a_caller_is_another() {
    let mut script = Script::new(Host::Browser);
    script.then(Event::Entered(call(Some(SOMEWHERE)))).then(Event::Entered(call(Some(SOMEWHERE))));
    script.add(1, JobKind::Await, MICROTASKS).then(Event::Left(Exit::Awaited)).then(Event::Left(Exit::Returned(None)));
    assert_eq!(script.steps(), ["Entered", "Entered", "Added", "Left"]);
    assert_eq!(script.play().unwrap().moment(4).unwrap().snapshot.stack.len(), 2);
}

#[test]
fn a_script_that_ends_right_after_an_await_still_has_its_last_step() {
    let mut script = Script::new(Host::Browser);
    script.then(Event::Entered(call(Some(SOMEWHERE)))).add(1, JobKind::Await, MICROTASKS);
    script.then(Event::Left(Exit::Awaited)).finish(0);
    assert_eq!(script.steps(), ["Entered", "Added", "Finished"]);
}

#[test]
fn empty_phases_cost_no_steps() {
    let mut script = Script::new(Host::Node);
    script.add(1, JobKind::Immediate, Place::back_of(Lane::Phase(Phase::Check))).finish(0);
    for phase in [Phase::Timers, Phase::Pending, Phase::IdlePrepare, Phase::Poll, Phase::Check] {
        script.then(Event::PhaseEntered { phase, turn: 1 });
    }
    script.run(1, 0);
    assert_eq!(script.steps(), ["Added", "Finished", "PhaseEntered", "Started", "Logged"]);
    assert_eq!(script.play().unwrap().moment(5).unwrap().snapshot.phase, Some((Phase::Check, 1)));
}

#[test]
fn timers_that_fall_due_together_move_in_one_step() {
    let mut script = Script::new(Host::Browser);
    let waiting = Place::Waiting(Wait::Timer { since: 0, due: 0 });
    script.add(1, TIMER, waiting).add(2, TIMER, waiting).finish(0).queue(1).queue(2);
    let moved = script.play().unwrap().moment(5).unwrap();
    assert_eq!((moved.count, ids(moved.snapshot.board.queued(Lane::Tasks))), (2, vec![1, 2]));
}

#[test]
fn a_fold_has_the_net_effect_of_what_it_stands_for() {
    let running = Frame::Job { job: JobId(8), card: card(TIMER) };
    let mut script = Script::new(Host::Node);
    script.add(1, TIMER, TASKS).add(2, TIMER, TASKS).then(Event::Folded(Box::new(Fold {
        removed: vec![JobId(1)],
        placed: vec![(JobId(9), card(TIMER), TASKS)],
        pushed: vec![running.clone()],
        phase: Some((Phase::Poll, 7)),
        ..Fold::default()
    })));
    let after = script.play().unwrap().head().clone();
    assert_eq!(ids(after.board.queued(Lane::Tasks)), [2, 9]);
    assert_eq!((after.stack, after.phase), (vec![running], Some((Phase::Poll, 7))));
}

#[test]
fn next_task_passes_over_microtasks() {
    let mut script = Script::new(Host::Browser);
    script.add(1, JobKind::Then, MICROTASKS).add(2, TIMER, TASKS).finish(0).run(1, 0).run(2, 0);
    let playback = script.play().unwrap();
    let next = playback.next_task(1).unwrap();
    assert_eq!(playback.moment(next).unwrap().snapshot.running(), Some(&card(TIMER)));
    assert_eq!(playback.next_task(next), None);
}

#[test]
fn seeking_in_a_huge_trace_equals_playing_it() {
    let script = huge();
    let playback = script.play().unwrap();
    assert!(playback.step_count() > 200_000);
    let (mut played, mut applied) = (Snapshot::default(), 0);
    for step in (0..playback.step_count()).step_by(19_997) {
        let end = playback.entries_applied(step).unwrap();
        script.entries[applied..end].iter().for_each(|entry| played.apply(entry).unwrap());
        applied = end;
        assert!(playback.moment(step).unwrap().snapshot == played, "step {step}");
    }
}

#[test]
fn the_timeline_of_a_huge_trace_stays_small() {
    let playback = huge().play().unwrap();
    for scale in [Scale::Steps, Scale::Time] {
        let timeline = Timeline { playback: &playback, scale };
        let bars = timeline.bars();
        assert!(bars.len() < 800 && timeline.ticks().len() < 20);
        assert_eq!(bars.iter().map(|bar| bar.count).sum::<u32>(), 70_000);
        assert!(bars.iter().all(|bar| 0.0 <= bar.left && bar.left < bar.right && bar.right <= 1.0));
    }
}

#[test]
fn a_long_task_counts_its_microtasks_and_has_its_true_width() {
    let mut script = Script::new(Host::Browser);
    script.add(1, TIMER, TASKS).add(2, TIMER, TASKS).add(3, JobKind::Then, MICROTASKS).finish(0);
    script.run(1, 40 * MILLISECOND).run(2, 30 * MILLISECOND).run(3, 30 * MILLISECOND);
    let playback = script.play().unwrap();
    let bars = Timeline { playback: &playback, scale: Scale::Time }.bars();
    let long: Vec<_> = bars.iter().filter(|bar| matches!(bar.doing, Doing::LongTask(_))).collect();
    assert_eq!(long.len(), 1);
    assert_eq!((&long[0].doing, long[0].right), (&Doing::LongTask(60 * MILLISECOND), 1.0));
    assert!((long[0].left - 0.4).abs() < 0.01);
}

#[test]
fn pointing_just_left_of_the_playhead_picks_its_step() {
    let mut script = Script::new(Host::Browser);
    let playback = script.add(1, TIMER, TASKS).finish(0).run(1, 0).play().unwrap();
    let timeline = Timeline { playback: &playback, scale: Scale::Steps };
    for step in 0..playback.step_count() {
        assert_eq!(timeline.step_at(timeline.position(step) - 0.01), step);
    }
    assert_eq!(timeline.step_at(1.5), playback.step_count() - 1);
}
