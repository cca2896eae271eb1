//! `--all-orders`: the usual run as ever, then a search for the others.

use std::io::{self, Write};

use anyhow::Result;
use loopscope_trace::{Ending, Event, Options, Orders, PossibleOrder, Trace};

use crate::engine::Request;
use crate::{print_aside, supervisor};

pub fn print_outputs(request: &Request) -> Result<Ending> {
    let (usual, ending) = supervisor::trace(request)?;
    for entry in &usual.entries {
        if let Event::Logged { level, text } = &entry.event
            && !level.is_standard_output()
        {
            print_aside(text);
        }
    }
    let others = other_orders(request, &usual)?.into_iter().map(|order| order.output);
    print_array([usual.output()].into_iter().chain(others).map(Ok))?;
    Ok(ending)
}

pub fn print_traces(request: &Request) -> Result<Ending> {
    let (usual, ending) = supervisor::trace(request)?;
    let others = other_orders(request, &usual)?.into_iter().map(|PossibleOrder { choices, .. }| {
        let options = Options { choices, ..request.options.clone() };
        Ok(supervisor::trace(&Request { source: request.source.clone(), options })?.0)
    });
    print_array([Ok(usual)].into_iter().chain(others))?;
    Ok(ending)
}

fn other_orders(request: &Request, usual: &Trace) -> Result<Vec<PossibleOrder>> {
    let orders = Orders::without_search(&usual.entries).map_or_else(|| supervisor::search(request), Ok)?;
    let others: Vec<_> = orders.found.into_iter().skip(1).collect();
    if !orders.is_complete {
        let count = others.len() + 1;
        print_aside(&format!("loopscope: the search for orders stopped at its limit, so there are at least {count}\n"));
    }
    Ok(others)
}

/// One element a line, each as soon as it is made.
fn print_array(elements: impl Iterator<Item = Result<impl serde::Serialize>>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    for (index, element) in elements.enumerate() {
        write!(stdout, "{}\n  {}", if index == 0 { '[' } else { ',' }, serde_json::to_string(&element?)?)?;
    }
    Ok(writeln!(stdout, "\n]")?)
}
