//! Says on standard error what was repaired or stood in for.

use std::sync::Once;

use loopscope_trace::{Entry, Event};
use loopscope_wording::messages::Catalogue;
use loopscope_wording::repairs_made;

use crate::print_aside;

/// A command may run its snippet many times.
static REPAIRS: Once = Once::new();
static STAND_INS: Once = Once::new();

pub fn tell(chunk: &[Entry]) {
    for entry in chunk {
        let Event::Prepared(preparation) = &entry.event else { continue };
        if let Some(repairs) = repairs_made(&preparation.repairs) {
            let tell =
                || print_aside(&format!("loopscope: repaired the text: {}\n", Catalogue::english().text(repairs)));
            REPAIRS.call_once(tell);
        }
        if !preparation.stand_ins.is_empty() {
            let json = serde_json::to_string(&preparation.stand_ins).expect("a scenario is plain data");
            STAND_INS.call_once(|| print_aside(&format!("loopscope: added stand-ins: {json}\n")));
        }
    }
}
