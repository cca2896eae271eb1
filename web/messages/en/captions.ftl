## Captions: the start

loading = Starting the engine…
awaited-run = Running the new code…
began-browser = Ready to run in a <sync>browser</sync>. Press play, or step forward, to watch the event loop work.
began-node = Ready to run in <sync>Node</sync>. Press play, or step forward, to watch the event loop work.
script-starts = The <sync>script</sync> goes on the call stack. Nothing that it schedules can run until it has left.
script-starts-worker = The worker’s <sync>script</sync> goes on the worker’s own call stack. The main thread does not wait for it.
module-starts = The <sync>module</sync> goes on the call stack. Nothing that it schedules can run until it ends or reaches an <micro>await</micro>.
module-starts-node = The <sync>module</sync> starts, inside a microtask. So here its own <micro>microtasks</micro> will beat its <tick>nextTick</tick> callbacks.
invoked = The host calls { $job } directly, with no queue in between.
invoked-in-task = The host calls { $job } as part of the job that is running. It is in no queue of its own.
top-level-left = The top-level code has left the stack. Now that the stack is <sync>empty</sync>, the work it scheduled can have a turn.
top-level-left-nothing = The top-level code has left the stack, with nothing queued or waiting behind it.

## Captions: a job is made

added-reaction-queued = The promise has already settled, so { $job } joins the <micro>microtask</micro> queue at once. It still waits for the stack to empty.
added-reaction-waiting = The promise is still pending, so { $job } waits outside the queues until it settles.
added-await-queued = <micro>await</micro> pauses { $job } even though there is nothing to wait for. The rest of it is queued as a <micro>microtask</micro>.
added-await-waiting = <micro>await</micro> takes { $job } off the stack. The rest of it waits, in no queue, until the promise settles.
added-microtask = { $job } goes straight to the back of the <micro>microtask</micro> queue, the one that promise callbacks use too.
added-engine-queued = The engine queues a <micro>hidden microtask</micro> to { $purpose }.
added-engine-waiting = A <micro>hidden job</micro> waits for a promise to settle. It is there to { $purpose }.
added-tick = { $job } joins the <tick>nextTick</tick> queue, which Node empties before the loop moves on.
added-tick-in-microtask = { $job } joins the <tick>nextTick</tick> queue. This code runs in a microtask, so the <micro>microtask</micro> queue will empty first.
added-timer-queued = A <task>0 ms timer</task> has no wait, so { $job } joins the <task>task</task> queue at once. The stack and every microtask still come first.
added-timer = A <task>{ $ms } ms timer</task> starts for { $job }. It waits outside the queues, and the code carries on.
added-timer-floor = Node has no timer shorter than <task>1 ms</task>, so { $job } waits for the clock’s next millisecond.
added-timer-clamped = Timers nested this deep must wait, so the browser raises the delay of { $job } from { $asked } ms to <task>{ $ms } ms</task>.
added-interval-again = The <task>interval</task> is set again for { $job }. Node counts its { $ms } ms from the start of the beat that just ran.
added-immediate = { $job } is queued for the <task>check</task> phase, which comes after <io>poll</io> in each turn of the loop.
added-message-queued = A <task>message</task> is never handled by the call that sends it: { $job } joins the receiver’s <task>task</task> queue.
added-message-waiting = { $job } has arrived, and waits until the loop serves its port.
added-io = Node hands { $job } to the <io>thread pool</io>. The work happens off this thread, so JavaScript is free meanwhile.
added-animation-frame = { $job } is saved for the next <frame>frame</frame>. It will run just before the browser paints.
added-rendering = The page has something to render, so the browser asks the display for a <frame>frame</frame>.
added-rejection-report = A promise was <bad>rejected</bad> with no handler, so the browser queues a <task>task</task> to report it. A handler added before then is in time.
added-module = Node evaluates an ES <sync>module</sync> from a promise job, so its body is queued as a <micro>microtask</micro>.
added-handle = Node opens { $job }. An open <io>handle</io> keeps the loop alive, unless it is unref’d.
added-io-waiting = Node now waits for { $job }. Only the <io>poll</io> phase looks for I/O that is ready.
added-close = A handle is not gone at once: { $job } is queued for the <io>close</io> phase.
added-deferred = The system has already done the work, but Node defers { $job } to the <io>pending</io> phase.
added-job = The host schedules { $job }.

purpose-adopt = call “then” on an inner promise or thenable, so that the outer promise can follow it
purpose-settle = copy an inner promise’s outcome to the promise that follows it
purpose-pass-through = hand the outcome down the chain, past a link with no handler for it
purpose-combinator = record one input of Promise.all, race, any or allSettled
purpose-after-finally = restore the original outcome after a “finally” callback
purpose-async-iteration = finish an await that async iteration makes by itself
purpose-import = take a module one step further
purpose-internal = carry out a step inside a built-in

## Captions: a job moves. $others counts the jobs that move with it.

moved-fulfilled = { $others ->
    [0] The promise it waited for is <micro>fulfilled</micro>, so { $job } joins the <micro>microtask</micro> queue.
   *[other] What they waited for is <micro>fulfilled</micro>, so { $job } and { $others } more join the <micro>microtask</micro> queue.
}
moved-rejected = { $others ->
    [0] The promise it waited for is <bad>rejected</bad>, so { $job } joins the <micro>microtask</micro> queue.
   *[other] What they waited for is <bad>rejected</bad>, so { $job } and { $others } more join the <micro>microtask</micro> queue.
}
moved-timer-browser = { $others ->
    [0] Between tasks the browser finds a <task>timer</task> due, so { $job } joins the back of the <task>task</task> queue.
   *[other] Between tasks the browser finds { $count } <task>timers</task> due, so { $job } and { $others } more join the <task>task</task> queue.
}
moved-timer-node = { $others ->
    [0] In the <task>timers</task> phase Node reads the clock and finds { $job } due.
   *[other] In the <task>timers</task> phase Node reads the clock and finds { $job } and { $others } more due.
}
moved-refreshed = The <task>timer</task> is refreshed, so { $job } starts its wait over.
moved-pool = { $others ->
    [0] The thread pool has finished { $job }, and the <io>poll</io> phase collects the result.
   *[other] The thread pool has finished { $job } and { $others } more, and the <io>poll</io> phase collects the results.
}
moved-io = { $others ->
    [0] The <io>poll</io> phase finds { $job } ready.
   *[other] The <io>poll</io> phase finds { $job } and { $others } more ready.
}
moved-port-browser = A started port queues one <task>message</task> at a time, so { $job } joins the back of the <task>task</task> queue only now.
moved-port-node = { $others ->
    [0] The <io>poll</io> phase serves a port, and finds { $job } on it.
   *[other] The <io>poll</io> phase serves a port, and finds { $job } and { $others } more on it.
}
moved-frame = The display is ready for a <frame>frame</frame>. Rendering is a task too, so it joins the <task>task</task> queue.
moved-frame-overdue = There has been no <frame>frame</frame> for 100 ms or more, so Chromium ranks this one ahead of ordinary <task>tasks</task>.
refed = { $job } is ref’d, so it keeps the process alive.
unrefed = { $job } is unref’d, so it no longer keeps the process alive.
request-arrived = Node takes up <io>request { $number }</io>, which has waited <sync>{ $ms } ms</sync>.
request-answered = <io>Request { $number }</io> is answered, with status { $status }.
request-dropped = The connection of <io>request { $number }</io> closes <bad>without an answer</bad>.
handle-closed = { $job } is closed, so the loop no longer waits on it.
cancelled = { $job } is cancelled before its turn, so it is removed without running.

## Captions: a job starts. $action is one of the action- messages.

started-stack-emptied = No JavaScript is left on the stack, so <micro>microtasks</micro> go before any task: { $action }.
started-microtasks-drain = The <micro>microtask</micro> queue is run until it is empty: { $action }.
started-ticks-first = The stack is empty, and Node serves the <tick>nextTick</tick> queue before the <micro>microtasks</micro>: { $action }.
started-ticks-drain = The <tick>nextTick</tick> queue is run until it is empty: { $action }.
started-ticks-done = The <tick>nextTick</tick> queue is empty, so the <micro>microtasks</micro> are next: { $action }.
started-microtasks-done = The <micro>microtasks</micro> have run out, so Node turns to the <tick>nextTick</tick> callbacks that had to wait: { $action }.
started-oldest-task = The stack and the microtask queue are empty, so the loop takes the oldest <task>task</task>: { $action }.
started-higher-priority = This <task>task</task> outranks an older one, so the loop takes it first: { $action }.
started-frame-callback = Before it paints, the browser runs the <frame>frame callbacks</frame> requested so far: { $action }.
started-in-phase = { $turn ->
    [0] Before its first turn,
   *[other] In turn { $turn },
} the loop takes the next callback of its <task>{ $phase }</task> phase: { $action }.
started-in-io-phase = { $turn ->
    [0] Before its first turn,
   *[other] In turn { $turn },
} the loop takes the next callback of its <io>{ $phase }</io> phase: { $action }.

action-runs = { $job } runs
action-beats = { $job } runs, with its next beat already set
action-resumes = { $job } resumes after its await
action-engine = a hidden job runs to { $purpose }
action-io = Node handles { $job }
action-pool = Node takes up the result of { $job }
action-message = { $job } is delivered
action-close = Node finishes { $job }
action-rendering = the browser starts a <frame>frame</frame>
action-rejection-report = the browser looks for rejections that are still unhandled

mention-hidden = a hidden job
mention-await = the top-level code
mention-frame = a <frame>frame</frame>
mention-report = a rejection report
mention-logger = the function that logs { $text }
mention-handle = a handle
mention-server = the server on { $text }
mention-socket = the socket { $text }
mention-port = a message port
mention-worker = the worker { $text }
mention-socket-event = a socket’s { $text }
mention-closing = the closing of a { $text }
mention-message = the message { $text }
mention-step = Node’s own step { $text }
mention-line = the callback from line { $line }
mention-callback = the callback
mention-function = an anonymous function

## Captions: calls

entered = { $call } is called and goes on top of the stack. Its caller waits until it returns or pauses.
entered-by-host = The host calls { $call }, which goes on the stack.
resumed = { $call } is back on the stack, and carries on from where it paused.
returned = { $call } returns and leaves the stack, so its caller carries on.
returned-value = { $call } returns { $text } and leaves the stack, so its caller carries on.
threw = { $others ->
    [0] An <bad>exception</bad> ends { $call }, which leaves the stack without finishing.
    [one] An <bad>exception</bad> ends { $call } and the call below it, and both leave the stack.
   *[other] An <bad>exception</bad> ends { $call } and the { $others } calls below it, and all leave the stack.
}
awaited = { $call } pauses at an <micro>await</micro> and leaves the stack.
yielded = { $call } pauses at a <sync>yield</sync> and leaves the stack, keeping its place for the next request.
left = { $call } leaves the stack.
overflowed = The stack is full at { $depth } calls, so the next one throws a <bad>RangeError</bad>.
worked = This code has held the thread for <bad>{ $ms } ms</bad>. No other JavaScript could run meanwhile.
worked-one-thread = This code has held its thread for <bad>{ $ms } ms</bad>. Meanwhile only other threads could run.
folded = { $jobs ->
    [0] { $calls ->
        [0] More of the same is skipped here. It all ran, but is not shown step by step.
        [one] One more call of the same kind runs here, not shown step by step.
       *[other] <sync>{ $calls } more calls</sync> of the same kind run here. They are not shown step by step.
    }
    [one] One more job of the same kind runs here, not shown step by step.
   *[other] <sync>{ $jobs } more jobs</sync> of the same kind run here. They are not shown step by step.
}

## Captions: output. $source is one of the by- messages.

logged = { $text } is logged by { $source }. Logging is synchronous, so it shows at once.
logged-ahead = { $text } is logged by { $source }, while { $job } is queued and still waits for its turn.
logged-blank = an empty line
logged-by-host = The host itself writes { $text } to the console.
uncaught-browser = Nothing caught the <bad>exception</bad>, so the browser reports it. The loop carries on.
uncaught-node = Nothing caught the <bad>exception</bad>, so Node reports it.
unhandled = A <bad>rejected promise</bad> still has no handler, so it is reported.

by-top-level = the <sync>top-level code</sync>
by-microtask = a <micro>microtask</micro>
by-tick = a <tick>nextTick</tick> callback
by-timer = a <task>timer</task> callback
by-immediate = an <task>immediate</task>
by-message = a <task>message</task> handler
by-io = an <io>I/O</io> callback
by-frame = a <frame>frame</frame> callback
by-listener = a <task>listener</task>

## Captions: the loop

loop-starts = With the stack empty, Node starts its <sync>event loop</sync>. It checks the <task>timers</task> once, then goes round the phases.
loop-emptied = Nothing is left that keeps Node’s <sync>event loop</sync> alive, so it ends.
painted = The browser works out style and layout, and <frame>paints frame { $frame }</frame>. Only now does the screen catch up with the DOM.
slept-browser = This thread has nothing to run, so it is idle for <sync>{ $ms } ms</sync>, until the timer for { $job } is due.
slept-frame = This thread has nothing to run, so it is idle for <sync>{ $ms } ms</sync>, until the display is ready for a <frame>frame</frame>.
slept-node = Nothing is ready, so Node sleeps in the <io>poll</io> phase for <sync>{ $ms } ms</sync>, until { $job } is due.
slept-io = Nothing is ready, so Node sleeps in the <io>poll</io> phase for <sync>{ $ms } ms</sync>, until { $job } arrives.
slept-pool = Nothing is ready, so Node sleeps in the <io>poll</io> phase for <sync>{ $ms } ms</sync>, until the thread pool has finished { $job }.

sampled = The loop-delay monitor measures <sync>{ $ms } ms</sync> since it last fired.

## A page's network, scheduler and idle periods

console-alert = alert
kind-network = network
kind-posted = { $priority }
kind-idle-callback = idle callback
kind-performance-report = observers
what-continuation = resume after yield()
what-performance-report = performance entries
wait-idle = needs idle time
mention-continuation = the continuation
mention-performance-report = a delivery of performance entries

added-network-waiting = The browser takes care of { $job } <io>off this thread</io>. It is in no queue until the data arrives, and the code carries on.
added-network-queued = The data is already here, but { $job } still takes a <task>task</task> of its own.
added-posted = { $job } joins the <task>task</task> queue with { $priority } priority: ahead of every lower one, and behind its equals.
added-posted-delayed = { $job } waits out its delay outside the queues. Its priority counts only once it is queued.
added-continuation = <task>scheduler.yield()</task> queues a continuation, which goes ahead of the other { $priority } tasks.
added-idle-callback = { $job } waits for an <task>idle period</task>, when the loop has no other task to run.
added-performance-report = A PerformanceObserver has a new entry, so the browser queues a <task>task</task> to deliver it.
added-performance-report-waiting = A PerformanceObserver will get its entries once the <frame>frame</frame> is on the screen.
moved-response = { $others ->
    [0] The data for { $job } has <io>arrived</io>, so it joins the <task>task</task> queue.
   *[other] The data for { $job } and { $others } more has <io>arrived</io>, so they join the <task>task</task> queue.
}
moved-delay-over = { $others ->
    [0] The wait is over, so { $job } joins the <task>task</task> queue.
   *[other] The wait is over, so { $job } and { $others } more join the <task>task</task> queue.
}
moved-reranked = Its priority has changed, so { $job } takes a new place in the <task>task</task> queue. It keeps its age.
moved-idle-period = { $others ->
    [0] No other task is queued, so an <task>idle period</task> starts and { $job } gets its turn.
   *[other] No other task is queued, so an <task>idle period</task> starts for { $job } and { $others } more.
}
moved-idle-timed-out = The timeout of { $job } has run out, so it stops waiting for idle time and becomes an ordinary <task>task</task>.
action-network = the browser hands over the outcome of { $job }
action-continuation = the promise from scheduler.yield() is fulfilled
action-performance-report = the browser delivers performance entries
slept-network = This thread has nothing to run, so it is idle for <sync>{ $ms } ms</sync>, until the data for { $job } <io>arrives</io>.
slept-idle = This thread is idle for <sync>{ $ms } ms</sync>: { $job } was requested during an <task>idle period</task>, so it waits for the next.
slept-delay = This thread has nothing to run, so it is idle for <sync>{ $ms } ms</sync>, until { $job } is due.
alerted = alert() shows { $text }. A real dialog blocks the thread until it is closed; here it closes at once.
measured = The browser notes how long that took.
by-posted = a scheduled <task>task</task>
by-idle = an <task>idle</task> callback
by-observer = an <task>observer</task>
