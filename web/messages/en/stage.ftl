## The stage

stage = Event loop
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
slept-input = This thread has nothing to run, so it is idle for <sync>{ $ms } ms</sync>, until the user clicks { $job }.
dom-changed-text = In the DOM, { $target } now says { $text }. The screen shows no change until the browser <frame>paints</frame>.
dom-changed-content = In the DOM, the content of { $target } has changed. The screen shows no change until the browser <frame>paints</frame>.
dom-changed-part = In the DOM, { $target } has a new { $part }. The screen shows no change until the browser <frame>paints</frame>.
forced-layout = { $text } needs sizes that are out of date, so the browser has to do a <frame>forced layout</frame> right now, inside the script. It paints nothing.
frames-skipped = The thread was busy when the display refreshed, so { $count ->
    [one] <bad>1 frame</bad> was
   *[other] <bad>{ $count } frames</bad> were
} skipped.
tasks-held = A click is waiting for its <frame>frame</frame>, so Chromium holds the queued <task>tasks</task> until that frame is made.
painted-nothing = <frame>Frame { $frame }</frame> ends. Nothing on the page has changed, so there is nothing to paint.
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

## Workers

threads = Threads
thread-main = Main thread
thread-busy = running
thread-queued = { $count } queued
worker-started = The worker { $text } starts on a <sync>thread of its own</sync>, with its own stack, queues and loop.
worker-ended = The worker { $text } has <sync>finished</sync>, and its thread is gone.
worker-terminated = The worker { $text } is <bad>terminated</bad>. Whatever it was running or had queued is dropped.
