### Every word of the interface.
###
### In captions and notices, <micro>…</micro>, <tick>, <task>, <io>, <frame>, <sync> and <bad> give words the colour
### of that kind of work. Tags do not nest. A $job, $call or $text is a piece of the snippet and is shown as code.

## The page

host = Host
host-browser = Browser
host-node = Node
source-type = Source type
source-script = Script
source-module = Module
source-needs-module = This snippet only parses as a module
theme-to-dark = Switch to the dark theme
theme-to-light = Switch to the light theme

code = Code
code-placeholder = Type or paste JavaScript
code-leave = Esc leaves the editor
draft-unsaved = This browser would not save the draft
draft-unsaved-detail = Copy your code before you close or reload the page.

tab-page = Page
tab-network = Network
tab-files = Files
tab-traffic = Traffic
page-hint = The page’s body, which comes before your script, and the clicks that a user makes on it.
network-hint = What fetch gets back. Any other URL fails, as it would offline.
files-hint = Files that your code can read, import or start as a worker.
traffic-hint = Requests that are sent to your code’s http server.
field-html = HTML
field-selector = Click on
field-at = At (ms)
field-url = URL
field-after = After (ms)
field-status = Status
field-body = Body
field-name = Name
field-content = Content
field-path = Path
field-count = Requests
field-from = From (ms)
field-every = Every (ms)
rule-millis = From 0 to 86400000
rule-status = From 200 to 599
rule-count = From 1 to 100000
rule-name = Needs a name that no other file has
add-click = Add a click
add-response = Add a response
add-file = Add a file
add-traffic = Add requests
remove = Remove

console = Console
console-empty = Nothing logged yet
console-earlier = Show earlier output ({ $count } more)
console-longer = Show more ({ $count } bytes left)
console-coming = coming up
stale = Stale: last good run

time = { $ms } ms
number = { $value }
line = L{ $line }
more = +{ $count }

## The stage

stack = Call stack
pool = Thread pool
pool-hint = works beside the loop, one job to a thread
pool-thread = thread { $number }
pool-queue = Jobs that wait for a thread
pool-load = { $busy } of { $threads } busy{ $queued ->
    [0] {""}
   *[other] , { $queued } queued
}
waiting = Waiting
alive = Keeps the process alive
alive-nothing = nothing
waiting-hint = not in any queue yet

lane-next-tick = nextTick
lane-next-tick-hint = all of them, after every callback
lane-microtasks = Microtasks
lane-microtasks-hint = all of them, whenever the stack empties
lane-microtasks-hint-node = all of them, after every callback
lane-tasks = Tasks
lane-tasks-hint = macrotasks, one per turn of the loop
lane-frames = Animation frames
lane-frames-hint = once per frame, just before paint
lane-draining = Draining
lane-running = Running
lane-current-phase = Current phase
lane-sleeps = Sleeps { $ms } ms, waiting for { $kind }

phases = Loop phases
phases-hint = the tasks, or macrotasks
phases-stopped = not running
phases-first-pass = before turn 1
phases-turn = Turn { $turn }
phase-timers = timers
phase-timers-hint = setTimeout, setInterval
phase-pending = pending
phase-pending-hint = deferred I/O
phase-idle = idle / prepare
phase-idle-hint = internal
phase-poll = poll
phase-poll-hint = files and sockets
phase-check = check
phase-check-hint = setImmediate
phase-close = close
phase-close-hint = close events

rendering = Rendering
rendering-frame = frame { $frame }
rendering-unwanted = no frame requested
rendering-requested = next frame in { $ms } ms
rendering-due = a frame is due
rendering-now = making a frame
rendering-forced = forced layout
rendering-skipping = { $count ->
    [one] 1 frame
   *[other] { $count } frames
} skipped: thread busy
rendering-unchanged = nothing to paint

screen = Screen
screen-hint = last paint
screen-blank = nothing painted yet
screen-click-hint = Click an element to add a real click at this moment.
screen-enlarge = Enlarge the screen
screen-dom = DOM
screen-dom-hint = right now
screen-dom-same = as painted
screen-dom-unpainted = not painted yet
screen-dom-more = and { $count } more

kind-press = mouse down
kind-click = click
kind-loading = loading
kind-mutations = mutation observer
kind-resizes = resize observer
kind-intersections = intersection observer
kind-dom-write = DOM write
kind-forced-layout = forced layout
what-loading = finish the page
mention-loading = the end of loading
by-dom-observer = an observer
page-script-starts = The page's script { $job } starts to run.
invoked-resizes = Layout found a new size, so the browser calls the resize observer { $job } before it paints this <frame>frame</frame>.
added-mutations = The change queues one <micro>microtask</micro> for mutation observers such as { $job }. Further changes before it runs only add records.
added-intersections = An element crossed a threshold, so the browser queues a <task>task</task> for the intersection observer { $job }. It runs after this <frame>frame</frame>.
added-input = The user is going to click { $job }.
moved-input = The user has clicked { $job }. The press and the release are a <task>task</task> each, and real input outranks every other task.
moved-frame-input = This <frame>frame</frame> answers a click, so Chromium ranks it ahead of ordinary <task>tasks</task>.
action-press = the browser fires pointerdown and mousedown at { $job }
action-release = the browser fires pointerup, mouseup and click at { $job }
slept-input = Nothing can run, so the thread is idle for <sync>{ $ms } ms</sync>, until the user clicks { $job }.
dom-changed-text = In the DOM, { $target } now says { $text }. The screen shows no change until the browser <frame>paints</frame>.
dom-changed-content = In the DOM, the content of { $target } has changed. The screen shows no change until the browser <frame>paints</frame>.
dom-changed-part = In the DOM, { $target } has a new { $part }. The screen shows no change until the browser <frame>paints</frame>.
forced-layout = { $text } needs sizes that are out of date, so the browser has to do a <frame>forced layout</frame> right now, inside the script. It paints nothing.
frames-skipped = The thread was busy when the display refreshed, so { $count ->
    [one] <bad>1 frame</bad> was
   *[other] <bad>{ $count } frames</bad> were
} skipped.
tasks-held = A click is waiting for its <frame>frame</frame>, so Chromium holds the queued <task>tasks</task> until that frame is made.
painted-nothing = With the frame callbacks done, <frame>frame { $frame }</frame> ends. Nothing on the page has changed, so there is nothing to paint.
chose-loading-first = <sync>A race:</sync> here the page finishes loading before the queued <task>tasks</task> run. A real run can go either way.
chose-loading-later = <sync>A race:</sync> here the queued <task>tasks</task> run before the page finishes loading. A real run can go either way.
render-events = events
render-frames = rAF
render-style = style
render-layout = layout
render-observers = observers
render-paint = paint

## Cards

service = Metrics
service-latency = Request latency
service-requests = { $count ->
    [one] 1 request
   *[other] { $count } requests
}{ $unanswered ->
    [0] , by arrival time
   *[other] , and { $unanswered } unanswered
}
service-request = Request { $number }, GET { $text }: { $ms } ms. Click to see what held it up.
service-slow = { $count ->
    [one] 1 request
   *[other] { $count } requests
} took over { $ms } ms
service-no-traffic = No request of the traffic has been answered.
service-delay = Loop-delay monitor
service-samples = { $count ->
    [one] 1 sample
   *[other] { $count } samples
}, by delay
service-no-monitor = Samples show here once monitorEventLoopDelay() is enabled.
service-p50 = p50
service-p99 = p99
service-max = max
service-unit = ms
service-utilization = Loop utilization
service-percent = { $value }%
service-slowest = What held up the slowest?
service-pin = Pin this run
service-unpin = Unpin
service-pinned = pinned

kind-script = script
kind-module = module
kind-then = then
kind-catch = catch
kind-finally = finally
kind-await = await
kind-microtask = microtask
kind-engine = engine job
kind-next-tick = nextTick
kind-timer = timer { $ms } ms
kind-timer-raised = timer { $asked } → { $ms } ms
kind-interval = interval { $ms } ms
kind-interval-raised = interval { $asked } → { $ms } ms
kind-immediate = immediate
kind-message = message
kind-io = I/O
kind-animation-frame = rAF
kind-rendering = frame
kind-rejection-report = report
kind-listener = listener
kind-server = server
kind-socket = socket
kind-port = port
kind-worker = worker
kind-close = close
kind-request = request { $number }
kind-call = call
kind-anonymous = anonymous
kind-resumed = resumed
kind-api = API call
kind-log = log

what-top-level = top-level code
what-rendering = update the screen
what-rejection-report = unhandled rejections
what-handle = handle
what-callback = callback
what-adopt = adopt a promise
what-settle = copy its outcome
what-pass-through = pass the outcome on
what-combinator = count one input
what-after-finally = restore the outcome
what-async-iteration = async iteration step
what-import = module loading step
what-internal = built-in step

wait-promise = needs a promise
wait-handle = open
wait-thread = needs a thread
wait-port = held by its port
wait-left = { $ms } ms left
wait-finished = finished
wait-due = due
wait-late = { $ms } ms late

## Playback

restart = Restart
step-back = Step back
play = Play
pause = Pause
step-forward = Step forward
next-task = Next task
go-to-end = Go to end
speed = Speed
speed-factor = { $factor }×
with-key = { $action } ({ $key })
key-space = Space
step-count = Step <sync>{ $step }</sync> of { $total }
step-count-so-far = Step <sync>{ $step }</sync> of { $total } so far

timeline = Timeline
timeline-value = Step { $step } of { $total }, at { $ms } ms
timeline-idle = idle
timeline-long-task = { $ms } ms · long task
timeline-repeats = × { $count }
scale = Timeline scale
scale-steps = Fit steps
scale-time = True scale
legend-sync = sync
legend-tick = nextTick
legend-micro = microtask
legend-task = task / timer
legend-io = I/O
legend-frame = frame
legend-long = long task

## Captions: the start

loading = Starting the engine…
awaited-run = Running the new code…
began-browser = Ready to run in a <sync>browser</sync>. Press play, or step forward, to watch the event loop work.
began-node = Ready to run in <sync>Node</sync>. Press play, or step forward, to watch the event loop work.
script-starts = The <sync>script</sync> goes on the call stack. Nothing else can run until it has left.
module-starts = The <sync>module</sync> goes on the call stack. Nothing else can run until it ends or reaches an <micro>await</micro>.
module-starts-node = The <sync>module</sync> starts, inside a microtask. So here its own <micro>microtasks</micro> will beat its <tick>nextTick</tick> callbacks.
invoked = The host calls { $job } directly, with no queue in between.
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
added-message-queued = A <task>message</task> is never handled by the call that sends it: { $job } joins the <task>task</task> queue.
added-message-waiting = The <task>message</task> { $job } has arrived, and waits until the loop serves its port.
added-io = Node hands { $job } to the <io>thread pool</io>. The work happens off this thread, so JavaScript is free meanwhile.
added-animation-frame = { $job } is saved for the next <frame>frame</frame>. It will run just before the browser paints.
added-rendering = The browser asks the display for a <frame>frame</frame>.
added-rejection-report = A promise was <bad>rejected</bad> with no handler, so the browser queues a <task>task</task> to report it. A handler added before then is in time.
added-module = Node evaluates an ES <sync>module</sync> from a promise job, so its body is queued as a <micro>microtask</micro>.
added-handle = Node opens { $job }. An open <io>handle</io> keeps the loop alive, unless it is unref’d.
added-io-waiting = Node now waits for { $job }. Only the <io>poll</io> phase looks for I/O that is ready.
added-close = A handle is closing, so { $job } is queued for the <io>close</io> phase.
added-job = The host schedules { $job }.

purpose-adopt = call “then” on the thenable that a promise was resolved with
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
moved-frame-overdue = There has been no <frame>frame</frame> for 100 ms, so Chromium ranks this one ahead of ordinary <task>tasks</task>.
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
started-in-phase = The loop is in its <task>{ $phase }</task> phase and takes the next callback there: { $action }.
started-in-io-phase = The loop is in its <io>{ $phase }</io> phase and takes the next callback there: { $action }.

action-runs = { $job } runs
action-beats = { $job } runs, with its next beat already set
action-resumes = { $job } resumes after its await
action-engine = a hidden job runs to { $purpose }
action-io = Node handles { $job }
action-rendering = the browser starts a <frame>frame</frame>
action-rejection-report = the browser looks for rejections that are still unhandled

mention-hidden = a hidden job
mention-await = the top-level code
mention-frame = a <frame>frame</frame>
mention-report = a rejection report
mention-logger = the function that logs { $text }
mention-handle = a handle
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
worked = This code has held the only thread for <bad>{ $ms } ms</bad>. Nothing else could run meanwhile.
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
logged-ahead = { $text } is logged by { $source }, while { $job } waits in its queue for the stack to empty.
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

## Workers

threads = Threads
thread-main = Main thread
thread-busy = running
thread-queued = { $count } queued
worker-started = The worker { $text } starts on a <sync>thread of its own</sync>, with its own stack, queues and loop.
worker-ended = The worker { $text } has <sync>finished</sync>, and its thread is gone.
worker-terminated = The worker { $text } is <bad>terminated</bad>. Whatever it was running or had queued is dropped.

## Captions: the loop

loop-starts = With the stack empty, Node starts its <sync>event loop</sync>. It checks the <task>timers</task> once, then goes round the phases.
loop-emptied = Nothing is left that keeps Node’s <sync>event loop</sync> alive, so it ends.
painted = With the frame callbacks done, the browser works out style and layout, and <frame>paints frame { $frame }</frame>.
slept-browser = Nothing can run, so the thread is idle for <sync>{ $ms } ms</sync>, until the timer for { $job } is due.
slept-frame = Nothing can run, so the thread is idle for <sync>{ $ms } ms</sync>, until the display is ready for a <frame>frame</frame>.
slept-node = Nothing is ready, so Node sleeps in the <io>poll</io> phase for <sync>{ $ms } ms</sync>, until { $job } is due.
slept-io = Nothing is ready, so Node sleeps in the <io>poll</io> phase for <sync>{ $ms } ms</sync>, until { $job } arrives.
slept-pool = Nothing is ready, so Node sleeps in the <io>poll</io> phase for <sync>{ $ms } ms</sync>, until the thread pool has finished { $job }.

chose-clock-ticked = <sync>A race:</sync> here the clock ticks before Node checks its timers, so the <task>1 ms timer</task> is due. A real run can go either way.
chose-clock-not-ticked = <sync>A race:</sync> here Node checks its timers before the clock ticks, so the <task>1 ms timer</task> is not due yet. A real run can go either way.
sampled = The loop-delay monitor measures <sync>{ $ms } ms</sync> since it last fired.
chose-pool-overtook = <sync>A race:</sync> the next job will run beside others in the <io>thread pool</io>, and here it finishes before them. A real run can go either way.
chose-pool-kept-order = <sync>A race:</sync> the next job will run beside others in the <io>thread pool</io>, and here it finishes after them. A real run can go either way.
chose-pool-finished = <sync>A race:</sync> here the <io>thread pool</io> finishes just in time for this poll. A real run can go either way.
chose-pool-not-finished = <sync>A race:</sync> here the <io>thread pool</io> has not finished in time for this poll. A real run can go either way.
chose-frame-first = <sync>A race:</sync> here the requested <frame>frame</frame> is queued before the next <task>task</task> is. A real run can go either way.
chose-task-first = <sync>A race:</sync> here the next <task>task</task> is queued before the requested <frame>frame</frame> is. A real run can go either way.

## Endings. A -title heads the notice under the code.

ended-idle = Every queue is empty and no timer is left, so the page has <sync>nothing more to do</sync>.
ended-loop-empty = No ref’d timer, handle or request is left to keep it alive, so the Node process <sync>exits with status { $status }</sync>.
ended-exit-called = process.exit() ends the process at once, <sync>with status { $status }</sync>. Anything still queued never runs.
ended-uncaught = An <bad>uncaught exception</bad> ends the Node process, with status { $status }. Anything still queued never runs.
ended-unhandled = An <bad>unhandled rejection</bad> ends the Node process, with status { $status }. Anything still queued never runs.
ended-unsettled = The module still waits at a top-level <micro>await</micro> that nothing can settle, so Node <bad>exits with status { $status }</bad>.
ended-still-waiting = Nothing more will arrive, but { $count ->
    [one] an open <io>handle</io> keeps
   *[other] { $count } open <io>handles</io> keep
} the process alive. Real Node would wait here for ever.
ended-still-waiting-title = Node is still waiting
ended-exited-title = Node exits with status { $status }

ended-syntax = Line { $line } has a <bad>syntax error</bad>, so this code cannot run.
ended-syntax-title = Syntax error on line { $line }
ended-syntax-detail = { $message }

ended-not-modelled = Loopscope does not model { $text }. The run <bad>stops here</bad>, since going on would be a guess.
ended-not-modelled-title = Not modelled
ended-not-modelled-line-title = Not modelled, on line { $line }

ended-blocking = This code <bad>held the stack</bad> until the run’s budget was spent. { $starved }
ended-blocking-title = The thread is blocked
ended-microtasks = The <micro>microtask</micro> queue <bad>kept refilling</bad> until the run’s budget was spent. { $starved }
ended-microtasks-title = Endless microtasks
ended-ticks = The <tick>nextTick</tick> queue <bad>kept refilling</bad> until the run’s budget was spent. { $starved }
ended-ticks-title = Endless nextTick callbacks
ended-tasks = New <task>tasks</task> kept coming until the run’s budget was spent. The loop kept turning, and nothing was starved.
ended-tasks-title = The loop is still turning
starved-nothing = Nothing else could have run meanwhile.
starved = { $others ->
    [0] It starved { $job }, which never got a turn.
   *[other] It starved { $job } and { $others } more, which never got a turn.
}
starved-list = Starved

ended-limit-title = Over a limit
ended-source-limit = The snippet is <bad>too long</bad>. The limit is { $limit } bytes.
ended-nesting-limit = The snippet is <bad>nested too deeply</bad>. The limit is { $limit } levels.
ended-output-limit = The snippet logged <bad>more than { $limit } bytes</bad>, so the run was stopped.
ended-request-limit = The traffic has <bad>more than { $limit } requests</bad>, so the run stops here.
ended-worker-limit = The snippet starts <bad>more than { $limit } workers</bad>, so the run stops here.
ended-time-limit = The next thing due is <bad>more than { $limit } days</bad> after the start, so the run stops here.

ended-crashed = The engine <bad>crashed</bad>, so the run ends here. Edit the code to run it again.
ended-crashed-title = The engine crashed
ended-crashed-detail = { $message }. Any steps before that are kept, and the next edit starts a new engine.
ended-timed-out = The engine was <bad>still busy after { $seconds } seconds</bad> of real time, so it was stopped.
ended-timed-out-title = The run timed out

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
slept-network = Nothing can run, so the thread is idle for <sync>{ $ms } ms</sync>, until the data for { $job } <io>arrives</io>.
slept-idle = Nothing can run for <sync>{ $ms } ms</sync>: { $job } was requested during an <task>idle period</task>, so it waits for the next.
slept-delay = Nothing can run, so the thread is idle for <sync>{ $ms } ms</sync>, until { $job } is due.
alerted = alert() shows { $text }. A real dialog blocks the thread until it is closed; here it closes at once.
measured = The browser notes how long that took.
by-posted = a scheduled <task>task</task>
by-idle = an <task>idle</task> callback
by-observer = an <task>observer</task>

## A page's Metrics

timeline-dropped = { $count ->
    [one] 1 frame dropped
   *[other] { $count } frames dropped
}
metrics = Metrics
metrics-interactions = Interactions
metrics-no-interactions = None. Click an element on Screen to measure one.
metrics-inp = INP
metrics-inp-in-full = Interaction to Next Paint
metrics-good = good
metrics-needs-improvement = needs improvement
metrics-poor = poor
metrics-click = Click on { $target } at { $ms } ms
metrics-input-delay = input delay { $ms } ms
metrics-processing = processing { $ms } ms
metrics-presentation = presentation { $ms } ms
metrics-long-frames = Long animation frames
metrics-no-long-frames = None. Nothing kept a frame waiting for 50 ms.
metrics-frame = at { $ms } ms, blocking for { $blocking } ms
metrics-blame = <bad>Line { $line }</bad> took { $ms } ms
metrics-blame-in = <bad>Line { $line }</bad> of { $call } took { $ms } ms
metrics-blame-called = <bad>Line { $from }</bad> calls { $call }, whose line { $line } took { $ms } ms
metrics-no-blame = No line of the snippet is to blame
