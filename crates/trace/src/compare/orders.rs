//! Two lines that both sides log, or two callbacks that both run, in opposite orders.

use super::{Divergence, Parting, Side, Witness};
use crate::why::Life;
use crate::{Host, JobKind, Lane, MILLISECOND, Nanos, Order, Phase, Rule, Wait};

/// One side's account of the two.
struct Account<'a> {
    witness: &'a Witness<'a>,
    /// The jobs that are in question, the earlier first.
    lives: [Option<usize>; 2],
    order: Order,
}

impl Parting<'_> {
    pub(super) fn by_order(&self) -> Option<Divergence> {
        let [left, right] = &self.witnesses;
        let accounts = [self.account_of_lines(left, right)?, self.account_of_lines(right, left)?];
        // One job that logs both lines on both sides has changed its mind over a value.
        let is_by_value = self.is_same_code() && accounts.iter().all(|account| account.order.rule == Rule::SameJob);
        (!is_by_value).then(|| explain(accounts))
    }

    fn account_of_lines<'a>(&self, own: &'a Witness<'a>, other: &Witness) -> Option<Account<'a>> {
        let (key, span) = (other.keys.get(other.row)?, other.next()?.span);
        let mut matches = (own.row + 1..own.keys.len()).filter(|index| own.keys[*index] == *key);
        let later =
            matches.clone().find(|index| self.is_same_code() && own.writes[*index].span == span).or(matches.next())?;
        let lives = [own.row, later].map(|write| own.causes.writes[write].job);
        Some(Account { witness: own, lives, order: own.causes.order(own.row, later)? })
    }

    /// For code that notes the order in a variable, and logs that at the end.
    pub(super) fn by_earlier_order(&self) -> Option<Divergence> {
        if self.witnesses.iter().any(|witness| witness.playback.workers().next().is_some()) {
            return None;
        }
        let callbacks = self.witnesses.each_ref().map(Witness::callbacks);
        // One call can make jobs of two kinds, as when Node warns of a timer's delay from a tick.
        let site = |side: usize, life: usize| {
            let card = &self.witnesses[side].causes.life(life).actor.card;
            (card.span, std::mem::discriminant(&card.kind))
        };
        let parted =
            callbacks[0].iter().zip(&callbacks[1]).position(|(left, right)| site(0, *left) != site(1, *right))?;
        let account = |side: usize| {
            let (witness, first, theirs) =
                (&self.witnesses[side], callbacks[side][parted], callbacks[1 - side][parted]);
            let second = *callbacks[side][parted..].iter().find(|life| site(side, **life) == site(1 - side, theirs))?;
            let order = witness.causes.order_of_starts([first, second]);
            let account = Account { witness, lives: [Some(first), Some(second)], order };
            (witness.causes.life(first).start.step < witness.step()).then_some(account)
        };
        let accounts = [account(0)?, account(1)?];
        let jobs = [0, 1].map(|side| self.witnesses[side].causes.life(callbacks[side][parted]).actor.card.clone());
        Some(Divergence::Earlier { jobs: Box::new(jobs), reason: Box::new(explain(accounts)) })
    }

    /// One snippet in one setting can only part at a choice point.
    pub(super) fn by_choice(&self) -> Option<Divergence> {
        let [left, right] = &self.witnesses;
        let (own, other) = left.causes.answers().zip(right.causes.answers()).find(|(own, other)| own != other)?;
        let is_one_question = left.setting == right.setting && (own.0, own.1) == (other.0, other.1);
        (is_one_question && own.0 <= left.step()).then_some(Divergence::OtherAnswer { step: own.0 })
    }
}

impl Witness<'_> {
    /// The snippet's own callbacks, in the order they started.
    fn callbacks(&self) -> Vec<usize> {
        let mut started = self.causes.started();
        started.retain(|life| {
            let card = &self.causes.life(*life).actor.card;
            card.span.is_some() && !card.kind.is_top_level() && !matches!(card.kind, JobKind::Engine(_))
        });
        started
    }
}

fn explain(accounts: [Account; 2]) -> Divergence {
    let sides = [(Side::Left, &accounts[0], &accounts[1]), (Side::Right, &accounts[1], &accounts[0])];
    let race = sides.iter().find(|(_, own, _)| own.order.rule == Rule::Race);
    let race = race.map(|(side, own, _)| Divergence::Race(*side, Box::new(own.order.clone())));
    let named = race.or_else(|| sides.iter().find_map(|(side, own, other)| named(*side, own, other)));
    named.unwrap_or_else(|| Divergence::Rules(Box::new(accounts.map(|account| account.order))))
}

fn named(side: Side, own: &Account, other: &Account) -> Option<Divergence> {
    let hosts = [own, other].map(|account| account.witness.setting.host);
    let is_message = |kind| kind == Some(JobKind::Message);
    let is_timer = |kind| matches!(kind, Some(JobKind::Timeout(_) | JobKind::Interval(_)));
    let ([first, second], [other_first, other_second]) = (own.kinds(), other.kinds());
    let reason = match (hosts, own.order.rule, other.order.rule) {
        ([Host::Node, Host::Browser], ..) if own.lost_to_raised_delay() => Divergence::ZeroRaised,
        ([Host::Browser, Host::Node], ..) if own.lost_to_raised_delay() => Divergence::NestingClamp,
        ([_, Host::Browser], Rule::TimerList, _) => Divergence::TimerLists,
        ([_, Host::Node], Rule::ZeroQueuedAtOnce, Rule::DueFirst(_) | Rule::SetFirst) => Divergence::OverdueTimer,
        (_, Rule::ModuleIsMicrotask, Rule::TicksFirst) => Divergence::ModuleMicrotasks,
        (_, Rule::BetweenListeners, Rule::NoCheckpoint | Rule::RunToCompletion | Rule::TopLevelFirst) => {
            Divergence::ListenerCheckpoint
        }
        ([Host::Node, Host::Browser], ..)
            if matches!(first, None | Some(JobKind::Listener)) && other_second == Some(JobKind::RejectionReport) =>
        {
            Divergence::RejectionTiming
        }
        ([Host::Node, Host::Browser], Rule::StillWaiting(Wait::Port), _)
            if is_message(first) && is_message(second) && other.was_held_by_its_port() =>
        {
            Divergence::PortBatch
        }
        ([Host::Node, Host::Browser], Rule::Phases([Phase::Timers, Phase::Poll]), Rule::QueuedFirst(Lane::Tasks))
            if is_message(second) && is_message(other_first) && is_timer(other_second) =>
        {
            Divergence::PortPhase
        }
        ([Host::Node, Host::Browser], Rule::Phases([Phase::Poll, Phase::Timers]), Rule::QueuedFirst(Lane::Tasks))
            if is_message(first) && is_timer(other_first) && is_message(other_second) =>
        {
            Divergence::PortPhase
        }
        _ => return None,
    };
    Some(reason(side))
}

impl Account<'_> {
    fn kinds(&self) -> [Option<JobKind>; 2] {
        self.order.jobs.each_ref().map(|job| Some(job.as_ref()?.card.kind))
    }

    fn lineage(&self, job: usize) -> impl Iterator<Item = &Life> {
        let causes = &self.witness.causes;
        self.lives[job].into_iter().flat_map(|life| causes.lineage(causes.life(life)))
    }

    fn was_held_by_its_port(&self) -> bool {
        let message = self.lineage(1).find(|life| life.kind() == JobKind::Message);
        matches!(message.and_then(Life::wait), Some((_, Wait::Port)))
    }

    /// Whether the later line would have been ready first, had its timers and the earlier line's waited as asked.
    fn lost_to_raised_delay(&self) -> bool {
        let is_about_time =
            matches!(self.order.rule, Rule::SetFirst | Rule::DueFirst(_) | Rule::StillWaiting(Wait::Timer { .. }));
        let (Some(first), Some(second)) = (self.readiness(0), self.readiness(1)) else {
            return false;
        };
        let ((first_ready, first_raise), (second_ready, second_raise)) = (first, second);
        is_about_time && second_raise > first_raise && second_ready + first_raise < first_ready + second_raise
    }

    /// When the task behind a job was ready to run, and how much of that the host had added to timers' delays.
    fn readiness(&self, job: usize) -> Option<(Nanos, Nanos)> {
        let task = self.lineage(job).find(|life| !life.kind().is_between_tasks())?;
        let raised: u32 = self
            .lineage(job)
            .filter_map(Life::timer)
            .map(|it| it.delay.ms - it.delay.asked.unwrap_or(it.delay.ms))
            .sum();
        Some((task.timer().map_or(task.start.at, |timer| timer.due), Nanos::from(raised) * MILLISECOND))
    }
}
