//! What work costs: in virtual time, and in the budget that stops a runaway. `docs/model.md` explains both.

use loopscope_trace::{FRAME_PERIOD, MICROSECOND, MILLISECOND, Nanos};

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub time: Nanos,
    /// Roughly the effort of simulating it, so that every kind of runaway is stopped about as soon.
    pub budget: u64,
}

pub const BUDGET: u64 = 10_000_000;

/// One turn of a loop with this many statements.
pub fn iteration(statements: u32) -> Cost {
    Cost { time: statements.max(1).into(), budget: 1 }
}

/// One call of a function with this many statements.
pub fn call(statements: u32) -> Cost {
    Cost { time: 5 + Nanos::from(statements), budget: 2 }
}

/// The numeric kernel's work, by its estimate of the real time. It reports the virtual time apart.
pub const fn in_kernel(nanos: u64) -> Cost {
    Cost { time: 0, budget: 1 + nanos / 350 }
}

/// Each turn of a loop, or of a function, whose text shows no end. There is little to gain by following it far.
pub const LOOP_WITHOUT_EXIT: Cost = Cost { time: 0, budget: 20 };
pub const CALL_WITHOUT_EXIT: Cost = Cost { time: 0, budget: 150 };
pub const CATCH: Cost = Cost { time: 0, budget: 30 };
pub const JSON_CHARACTER: Nanos = 8;
/// Each of the comparisons that a sort needs.
pub const COMPARISON: Nanos = 15;
/// A test that depends on the clock.
pub const CLOCK_TEST: Cost = Cost { time: 0, budget: 8 };
pub const CLOCK_READ: Nanos = 30;
pub const MICROTASK: Cost = Cost { time: 50, budget: 8 };
/// Calling `then`, which makes a promise and costs the engine several times what the microtask does.
pub const THEN: Cost = Cost { time: 0, budget: 14 };
pub const TASK: Cost = Cost { time: 2 * MICROSECOND, budget: 40 };
pub const LOG: Cost = Cost { time: 10 * MICROSECOND, budget: 80 };

/// From when libuv reads its clock, as Node starts, to the entry script.
pub const NODE_START_UP: Nanos = 30 * MILLISECOND;
/// Node builds its standard output stream on first use.
pub const NODE_FIRST_WRITE: Nanos = 2 * MILLISECOND;
/// Node starts its pool's threads on first use, which makes an earlier 1 ms timer due.
pub const NODE_POOL_START: Nanos = MILLISECOND;
/// The four trips of a `readFile` usually lose to a 1 ms timer, and the first one is back for the first poll.
pub const NODE_POOL_TRIP: Nanos = 300 * MICROSECOND;
/// Handing a job to the pool, which leaves room for another to finish between any two.
pub const NODE_POOL_SUBMIT: Nanos = MICROSECOND;
/// Making a `Timeout` or an `Immediate`.
pub const NODE_TIMER: Cost = Cost { time: 0, budget: 25 };
/// One blocking system call on a file.
pub const FILE_CALL: Cost = Cost { time: 10 * MICROSECOND, budget: 20 };
/// One iteration of PBKDF2 with SHA-256, and one block of scrypt.
pub const PBKDF2_ROUND: Nanos = 150;
pub const SCRYPT_BLOCK: Nanos = 350;
pub const HASH_UPDATE: Cost = Cost { time: MICROSECOND, budget: 20 };
/// A year, which is longer than any run may last.
pub const LONGEST_WORK: Nanos = 365 * 86_400_000 * MILLISECOND;
/// From the end of the entry script to the first timers pass.
pub const NODE_LOOP_START: Nanos = 300 * MICROSECOND;

/// Working out a key whose virtual time has passed already.
pub const fn computing(time: Nanos) -> Cost {
    Cost { time: 0, budget: time / 500 }
}

/// Parsing this much code at run time.
pub const fn compiling(bytes: usize) -> Cost {
    Cost { time: 0, budget: 100 + bytes as u64 }
}

/// One call of a built-in that goes through this many elements or characters.
pub const fn in_bulk(items: u64) -> Cost {
    Cost { time: 0, budget: items / 8 }
}

/// Reading, writing or making up this many bytes.
pub const fn moving(bytes: usize) -> Nanos {
    bytes as Nanos * 3 / 4
}

/// The system calls of a socket.
pub const NODE_LISTEN: Nanos = 500 * MICROSECOND;
pub const NODE_CONNECT: Nanos = 500 * MICROSECOND;
pub const NODE_SOCKET_WRITE: Nanos = 20 * MICROSECOND;
/// Parsing the head of an HTTP message and building its objects.
pub const NODE_HTTP_MESSAGE: Cost = Cost { time: 80 * MICROSECOND, budget: 100 };
/// Building a client's request.
pub const NODE_HTTP_REQUEST: Cost = Cost { time: 300 * MICROSECOND, budget: 100 };
/// Node loads `fetch` on first use.
pub const NODE_FIRST_FETCH: Nanos = 30 * MILLISECOND;
/// From `postMessage` until another thread can see the message.
pub const MESSAGE_DELAY: Nanos = 50 * MICROSECOND;
/// Each value of a structured clone, at each end.
pub const CLONED_VALUE: Nanos = 50;
pub const WORKER_SCRIPT_FETCH: Nanos = 3 * MILLISECOND;
pub const BROWSER_WORKER_START: Nanos = 3 * MILLISECOND;
pub const NODE_WORKER_START: Nanos = 25 * MILLISECOND;
/// From a Node worker's last step until its parent hears of the exit.
pub const NODE_WORKER_STOP: Nanos = MILLISECOND;

/// From a request on a quiet page until Chromium queues the frame.
pub const FIRST_FRAME_DELAY: Nanos = 600 * MICROSECOND;
pub const DOM_WRITE: Cost = Cost { time: 300, budget: 20 };
pub const FORCED_LAYOUT: Cost = Cost { time: 2 * RENDER_STEP, budget: 40 };
pub const PAINT_BUDGET: u64 = 400;
pub const PAINT_BUDGET_PER_NODE: u64 = 5;
/// Each of style, layout and paint.
pub const RENDER_STEP: Nanos = 20 * MICROSECOND;
/// From the end of a paint until the screen shows it: half a refresh, on average.
pub const PRESENTATION: Nanos = FRAME_PERIOD / 2;

/// What a request takes besides the server's own time.
pub const ROUND_TRIP: Nanos = 2 * MILLISECOND;
/// From a response's headers to its body, and from a request for a blob's bytes to their arrival.
pub const BODY_DELAY: Nanos = 200 * MICROSECOND;
