//! What a fork says: which way this run goes, and what decides it in real life.

use loopscope_trace::Choice;

pub fn chose(choice: Choice, answer: bool) -> &'static str {
    let [yes, no] = match choice {
        Choice::ClockTicked => ["chose-clock-ticked", "chose-clock-not-ticked"],
        Choice::TimerSetAfterTick => ["chose-set-after-tick", "chose-set-before-tick"],
        Choice::TimersSplitByTick => ["chose-timers-split", "chose-timers-together"],
        Choice::PoolStartedSlowly => ["chose-pool-started-slowly", "chose-pool-started-quickly"],
        Choice::PoolFinished => ["chose-pool-finished", "chose-pool-not-finished"],
        Choice::PoolOvertook => ["chose-pool-overtook", "chose-pool-kept-order"],
        Choice::PageLoadsFirst => ["chose-loading-first", "chose-loading-later"],
        Choice::FrameQueuedFirst => ["chose-frame-first", "chose-task-first"],
        Choice::FrameRunsFirst => ["chose-frame-ready", "chose-frame-not-ready"],
    };
    if answer { yes } else { no }
}
