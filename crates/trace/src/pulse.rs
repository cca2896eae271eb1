//! What a running engine tells its supervisor besides the trace. None of it is kept.

use serde::{Deserialize, Serialize};

use crate::Ending;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Pulse {
    /// How many ordinary budgets the busiest thread has spent. Each whole one earns the run more real time.
    Spent(f64),
    /// Work begins that no hook can interrupt. If it lasts this long, the run is to be given this ending.
    Deadline {
        seconds: u32,
        ending: Ending,
    },
    DeadlineMet,
}
