//! The scenario's traffic: clients outside the process, each of which sends on time whatever became of the others.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsResult};
use boa_gc::Gc;
use loopscope_trace::{Card, Ending, Event, JobKind, Label, Limit, MILLISECOND, Nanos, Text, Traffic};

use super::parser::Head;
use super::server::{Connection, Connections};
use crate::agent::Agent;
use crate::callback::Callback;
use crate::node::evented::{Evented, bound, get, on};
use crate::node::net::{Server, Socket};

const MAX_REQUESTS: u32 = 50_000;

/// The clients' connections, with the one used last at the end. They open another when all are busy.
type Clients = Rc<RefCell<Vec<Connection>>>;

struct Sent;

/// When each request arrives, counted from the start of the traffic, and its path.
fn schedule(traffic: &[Traffic]) -> Vec<(Nanos, Text)> {
    let mut requests = Vec::new();
    for flow in traffic {
        let path = Text::from(flow.path.as_deref().unwrap_or("/"));
        let arrival = |index: u32| ((flow.at + flow.every * f64::from(index)) * MILLISECOND as f64) as Nanos;
        requests.extend((0..flow.count.unwrap_or(1)).map(|index| (arrival(index), path.clone())));
    }
    requests.sort_by_key(|(arrival, _)| *arrival);
    requests
}

/// The first HTTP server to listen gets the traffic, which starts then.
pub fn send_traffic(server: &Server, context: &mut Context) -> JsResult<()> {
    let (agent, Some(handle)) = (Agent::of(context), server.handle.get()) else { return Ok(()) };
    if Evented::<Connections>::of(&server.object).is_none() || context.insert_data(Sent).is_some() {
        return Ok(());
    }
    let traffic = &agent.scenario.traffic;
    if traffic.iter().map(|flow| u64::from(flow.count.unwrap_or(1))).sum::<u64>() > MAX_REQUESTS.into() {
        return Err(agent.stop(Ending::Refused(Limit::Requests(MAX_REQUESTS))));
    }
    let (start, server, clients) = (agent.world.now(), server.clone(), Clients::default());
    let requests = (1..).zip(schedule(traffic)).map(move |(request, (offset, path))| {
        let (arrived, clients) = (start.saturating_add(offset), Rc::clone(&clients));
        let card = Card {
            kind: JobKind::Request(request),
            label: Label::Code(format!("GET {path}").into()),
            span: server.origin.get(),
        };
        let server = server.clone();
        let deliver = Callback::once(move |context| {
            Agent::of(context).world.record(Event::RequestArrived { request, path: path.clone(), since: arrived });
            send(request, &path, &connection(&server, &clients, context)?, context)
        });
        (arrived, card, deliver)
    });
    agent.node().add_io_series(handle, requests);
    Ok(())
}

fn connection(server: &Server, clients: &Clients, context: &mut Context) -> JsResult<Connection> {
    let is_free = |connection: &Connection| connection.is_idle() && connection.socket.stream().is_writable();
    let free = clients.borrow().iter().rposition(is_free);
    let connection = match free {
        Some(index) => clients.borrow_mut().remove(index),
        None => Connection::this(&Socket::from_outside(server, context)?.value())?,
    };
    clients.borrow_mut().push(connection.clone());
    Ok(connection)
}

fn send(request: u32, path: &str, connection: &Connection, context: &mut Context) -> JsResult<()> {
    let headers =
        [("Host", "localhost"), ("Connection", "keep-alive")].map(|(name, value)| (name.to_owned(), value.to_owned()));
    let head = Head {
        method: "GET".to_owned(),
        target: path.to_owned(),
        minor_version: 1,
        headers: headers.into(),
        ..Head::default()
    };
    let observe = |response: &super::outgoing::Outgoing, context: &mut Context| {
        let ended =
            bound((response.clone(), Gc::new(Cell::new(false))), context, move |(response, is_noted), _, context| {
                if !is_noted.replace(true) {
                    let status = get(&response.object, "statusCode", context)?.to_uint16(context)?;
                    let status = (!response.destroyed.get()).then_some(status);
                    Agent::of(context).world.record(Event::RequestEnded { request, status });
                }
                Ok(())
            });
        on(&response.object, "prefinish", ended.clone(), context)?;
        on(&response.object, "close", ended, context)
    };
    connection.serve(&head, observe, context)?;
    connection.end_request(context)
}
