//! Steps through two runs at once.

/// Both sides move a step at a time. The one that gets to a meeting first waits just short of it for the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Lockstep {
    /// Each joint step at which the sides meet, and their own steps there. The first is the start, the last the end.
    meetings: Vec<(usize, [usize; 2])>,
}

impl Lockstep {
    /// A meeting that would take a side backwards is passed over.
    pub fn new(meetings: impl IntoIterator<Item = [usize; 2]>, last_steps: [usize; 2]) -> Self {
        let mut kept = vec![(0, [0, 0])];
        for steps in meetings.into_iter().chain([last_steps]) {
            let (joint, before) = kept[kept.len() - 1];
            if let [Some(left), Some(right)] = [0, 1].map(|side| steps[side].checked_sub(before[side]))
                && steps != before
            {
                kept.push((joint + left.max(right), steps));
            }
        }
        Self { meetings: kept }
    }

    pub fn last_step(&self) -> usize {
        self.meetings[self.meetings.len() - 1].0
    }

    /// Each side's own step at a joint one.
    pub fn sides(&self, joint: usize) -> [usize; 2] {
        let next = self.meetings.partition_point(|(at, _)| *at <= joint);
        let (since, from) = self.meetings[next - 1];
        let Some((_, to)) = self.meetings.get(next) else { return from };
        [0, 1].map(|side| (from[side] + joint - since).min(to[side].saturating_sub(1)).max(from[side]))
    }

    /// The first joint step at which `side` has reached `step`.
    pub fn joint(&self, side: usize, step: usize) -> usize {
        let next = self.meetings.partition_point(|(_, steps)| steps[side] < step);
        match self.meetings.get(next) {
            Some((joint, steps)) if steps[side] == step => *joint,
            Some(_) => self.meetings[next - 1].0 + step - self.meetings[next - 1].1[side],
            None => self.last_step(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn the_quicker_side_waits_for_the_other() {
        let lockstep = Lockstep::new([[2, 4]], [5, 5]);
        let steps: Vec<_> = (0..=lockstep.last_step()).map(|joint| lockstep.sides(joint)).collect();
        assert_eq!(steps, [[0, 0], [1, 1], [1, 2], [1, 3], [2, 4], [3, 4], [4, 4], [5, 5]]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

        #[test]
        fn no_step_is_skipped_and_each_can_be_found(meetings in prop::collection::vec([0..20_usize, 0..30], 0..8)) {
            let lockstep = Lockstep::new(meetings, [19, 29]);
            let steps: Vec<_> = (0..=lockstep.last_step()).map(|joint| lockstep.sides(joint)).collect();
            prop_assert!(steps.windows(2).all(|pair| pair[0] != pair[1]));
            for (side, last) in [(0, 19), (1, 29)] {
                prop_assert!(steps.is_sorted_by_key(|steps| steps[side]));
                for step in 0..=last {
                    prop_assert_eq!(steps.iter().position(|steps| steps[side] == step), Some(lockstep.joint(side, step)));
                }
            }
        }
    }
}
