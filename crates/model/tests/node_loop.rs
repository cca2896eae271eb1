//! Node's loop with no engine: a callback is a name, and steps to take when it runs.

use std::cell::RefCell;
use std::rc::Rc;

use loopscope_model::node::{NodeLoop, ProcessHost};
use loopscope_model::{Agents, Completion, Halt, Host, World};
use loopscope_trace::{Card, Ending, JobKind, Label, MILLISECOND};

#[derive(Clone)]
struct Named(&'static str, fn(&Process));

struct Process {
    world: Rc<World>,
    node: NodeLoop<Named>,
    ran: RefCell<Vec<&'static str>>,
}

impl Host for &Process {
    type Callback = Named;

    fn call(&mut self, Named(name, steps): Named) -> Result<Completion, Halt> {
        self.ran.borrow_mut().push(name);
        steps(self);
        Ok(Completion::Returned)
    }
}

impl ProcessHost for &Process {
    fn report_rejections(&mut self) -> Result<bool, Halt> {
        Ok(false)
    }

    fn emit_before_exit(&mut self) -> Result<(), Halt> {
        Ok(())
    }
}

fn card(kind: JobKind) -> Card {
    Card { kind, label: Label::None, span: None }
}

fn named(name: &'static str) -> Named {
    Named(name, |_| {})
}

fn order(answers: &[bool], script: fn(&Process)) -> Vec<&'static str> {
    let agents = Agents::new(answers.to_vec(), drop);
    let world = agents.add(None, true);
    let process = Rc::new(Process { node: NodeLoop::new(Rc::clone(&world)), world, ran: RefCell::default() });
    let running = Rc::clone(&process);
    agents.start(&process.world, 0, async move {
        running.node.run(&mut &*running, card(JobKind::Script), Named("script", script)).await.unwrap();
        running.world.end(Ending::Idle);
    });
    agents.run();
    process.ran.take().split_off(1)
}

#[test]
fn a_turn_visits_the_phases_in_libuvs_order() {
    let ran = order(&[], |Process { node, world, .. }| {
        node.closing.add(world, card(JobKind::Close), named("close"));
        node.set_immediate(
            card(JobKind::Immediate),
            Named("check", |Process { node, world, .. }| {
                node.set_timer(Label::None, 1.0, false, named("timers"));
                world.advance(MILLISECOND);
            }),
        );
        node.submit_to_pool(card(JobKind::Io), 0, named("poll"));
        node.pending.add(world, card(JobKind::Io), named("pending"));
        node.microtasks.add(world, card(JobKind::Microtask), named("microtask"));
        node.ticks.add(world, card(JobKind::NextTick), named("tick"));
        world.advance(10 * MILLISECOND);
    });
    assert_eq!(ran, ["tick", "microtask", "pending", "poll", "check", "close", "timers"]);
}

#[test]
fn the_answer_to_a_choice_point_decides_a_race() {
    let race: fn(&Process) = |Process { node, .. }| {
        node.set_timer(Label::None, 0.0, false, named("timeout"));
        node.set_immediate(card(JobKind::Immediate), named("immediate"));
    };
    assert_eq!(order(&[true], race), ["timeout", "immediate"]);
    assert_eq!(order(&[false], race), ["immediate", "timeout"]);
}

#[test]
fn a_fifth_job_waits_for_one_of_the_four_threads() {
    let ran = order(&[], |Process { node, .. }| {
        for (name, ms) in [("10", 10), ("20", 20), ("30", 30), ("40", 40), ("fifth", 1)] {
            node.submit_to_pool(card(JobKind::Io), ms * MILLISECOND, named(name));
        }
    });
    assert_eq!(ran, ["10", "fifth", "20", "30", "40"]);
}
