//! Two lines that both sides log, in opposite orders.

use super::{Divergence, Parting, Side, Witness};
use crate::why::Life;
use crate::{Host, JobKind, Lane, MILLISECOND, Nanos, Order, Phase, Rule, Wait};

/// One side's account of the two lines.
struct Account<'a> {
    witness: &'a Witness<'a>,
    /// The write that the other side has in the differing row.
    later: usize,
    order: Order,
}

impl Parting<'_> {
    pub(super) fn by_order(&self) -> Option<Divergence> {
        let [left, right] = &self.witnesses;
        let accounts = [self.account(left, right)?, self.account(right, left)?];
        let sides = [(Side::Left, &accounts[0], &accounts[1]), (Side::Right, &accounts[1], &accounts[0])];
        let race = sides.iter().find(|(_, own, _)| own.order.rule == Rule::Race);
        let race = race.map(|(side, own, _)| Divergence::Race(*side, Box::new(own.order.clone())));
        if let Some(named) = race.or_else(|| sides.iter().find_map(|(side, own, other)| named(*side, own, other))) {
            return Some(named);
        }
        let orders = accounts.map(|account| account.order);
        // One job that logs both lines on both sides has changed its mind over a value.
        let is_by_value = self.same_code && orders.iter().all(|order| order.rule == Rule::SameJob);
        (!is_by_value).then(|| Divergence::Rules(Box::new(orders)))
    }

    fn account<'a>(&self, own: &'a Witness<'a>, other: &Witness) -> Option<Account<'a>> {
        let (key, span) = (other.keys.get(other.row)?, other.next()?.span);
        let is_it = |index: &usize| own.keys[*index] == *key && (!self.same_code || own.writes[*index].span == span);
        let rest = own.row + 1..own.keys.len();
        let later = rest.clone().find(is_it).or_else(|| rest.clone().find(|index| own.keys[*index] == *key))?;
        Some(Account { witness: own, later, order: own.causes.order(own.row, later)? })
    }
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
        ([Host::Node, Host::Browser], _, Rule::StillWaiting(Wait::Port))
            if is_message(first) && is_message(second) && own.follows_a_message() =>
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

    fn logger(&self, write: usize) -> Option<&Life> {
        let causes = &self.witness.causes;
        Some(causes.life(causes.writes[write].job?))
    }

    /// Whether the job that logged the row before was a message too, or came of one.
    fn follows_a_message(&self) -> bool {
        let earlier = self.witness.row.checked_sub(1).and_then(|write| self.logger(write));
        earlier.is_some_and(|life| self.witness.causes.lineage(life).any(|life| life.kind() == JobKind::Message))
    }

    /// Whether the later line would have been ready first, had its timers and the earlier line's waited as asked.
    fn lost_to_raised_delay(&self) -> bool {
        let is_about_time =
            matches!(self.order.rule, Rule::SetFirst | Rule::DueFirst(_) | Rule::StillWaiting(Wait::Timer { .. }));
        let (Some(first), Some(second)) = (self.readiness(self.witness.row), self.readiness(self.later)) else {
            return false;
        };
        let ((first_ready, first_raise), (second_ready, second_raise)) = (first, second);
        is_about_time && second_raise > first_raise && second_ready + first_raise < first_ready + second_raise
    }

    /// When the task behind a write was ready to run, and how much of that the host had added to timers' delays.
    fn readiness(&self, write: usize) -> Option<(Nanos, Nanos)> {
        let lineage = || Some(self.witness.causes.lineage(self.logger(write)?));
        let task = lineage()?.find(|life| !life.kind().is_between_tasks())?;
        let raised: u32 =
            lineage()?.filter_map(Life::timer).map(|it| it.delay.ms - it.delay.asked.unwrap_or(it.delay.ms)).sum();
        Some((task.timer().map_or(task.start.at, |timer| timer.due), Nanos::from(raised) * MILLISECOND))
    }
}
