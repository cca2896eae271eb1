### Why a line was logged, and why one line came before another.

## How these sentences name a job

actor-at = { $job } from line { $line }
actor-named = { $job } { $text }
actor-other = another one
actor-host = the host
actor-top-level = the <sync>top-level code</sync>
actor-page-script = the page’s <sync>script</sync>
actor-timer = the <task>{ $ms } ms timer</task>
actor-interval = the <task>{ $ms } ms interval</task>
actor-request = <io>request { $number }</io>
actor-frame = the <frame>frame</frame>
actor-rejection-report = the <task>task that reports rejections</task>
actor-then = the <micro>then callback</micro>
actor-catch = the <micro>catch callback</micro>
actor-finally = the <micro>finally callback</micro>
actor-await = the <micro>code after the await</micro>
actor-microtask = the <micro>microtask</micro>
actor-engine = the <micro>hidden job</micro>
actor-tick = the <tick>nextTick callback</tick>
actor-immediate = the <task>immediate</task>
actor-message = the <task>message</task>
actor-io = the <io>I/O callback</io>
actor-close = the <io>close callback</io>
actor-network = the <io>network task</io>
actor-posted = the <task>posted task</task>
actor-continuation = the <task>code after the yield</task>
actor-idle = the <task>idle callback</task>
actor-click = the <task>click</task> on
actor-loading = the <task>loading task</task>
actor-observer = the observer callback
actor-animation-frame = the <frame>frame callback</frame>
actor-listener = the <task>listener</task>

## The links of a chain of causes, the latest first

cause-logged = Logged by { $job }.
cause-logged-by-host = Written by the host itself.
cause-logged-by-host-after = Written by the host itself, once { $job } had run.
cause-due = That was queued when its wait ran out.
cause-response = That was queued when the <io>network</io> answered.
cause-idle = That was queued when the browser became idle.
cause-pool = That was queued when the <io>poll</io> phase found that the thread pool had finished.
cause-io = That was queued when the <io>poll</io> phase found it ready.
cause-port = That was queued when its port had a turn.
cause-frame = That was queued when the display was ready for it.
cause-settled = That was queued when the host settled its promise.
cause-queued = That then joined its queue.
cause-set = It was set by { $by }.
cause-requested = It was requested by { $by }.
cause-scheduled = It was scheduled by { $by }.
cause-awaited = It was put off when { $by } reached the await.
cause-fulfilled = It was queued when its promise was <micro>fulfilled</micro>, by { $by }.
cause-rejected = It was queued when its promise was <bad>rejected</bad>, by { $by }.
cause-called = The host called it while running { $by }.
cause-beat = It follows an earlier beat of { $by }.
cause-crossed = It came from <sync>another thread</sync>. As it arrived, the latest job outside this thread was { $by }.
cause-worker = It runs in a <sync>worker</sync>. As that started, the latest job outside it was { $by }.
cause-after = The host brought it about by itself, once { $by } had run.
cause-folded = It was scheduled in a <sync>folded stretch</sync>, one of many from that line. The first of them is next.
cause-repeated = It comes of <sync>{ $count } earlier runs</sync> of the same code. The first of them is next.
cause-script = That is where the run starts.
cause-page-script = The browser ran that script as it loaded the page.
cause-click = That click is in the scenario.
cause-request = That request is in the scenario’s traffic.
cause-page = It comes of loading the scenario’s page.

## The order of two lines. $first went first, and $second had to wait.

order-direct = { $early } comes before { $late } because { $rule }.
order-first-indirect = { $early } comes of { $first }. It is before { $late } because { $rule }.
order-second-indirect = { $late } has to wait for { $second }. It is after { $early } because { $rule }.
order-both-indirect = { $early } comes of { $first }, and { $late } has to wait for { $second }. They are in this order because { $rule }.

because-same-job = { $first } logs both in one go, and nothing interrupts running code
because-nested = the host calls one of { $first } and { $second } in the middle of the other
because-run-to-completion = { $first } only schedules { $second }, which cannot start until the stack is empty
because-await-pauses = an await always pauses, so { $first } runs on before { $second } gets a turn
because-top-level-first = nothing interrupts { $first }, so { $second } cannot start until it has left the stack
because-unblocked = { $second } waits for a promise that { $first } settles, and then for the stack to empty
because-next-beat = an interval’s next beat cannot start until this one is over
because-queued-first = { $first } joined { $lane } before { $second } did, and a queue is served in order
because-microtasks-first = the <micro>microtask</micro> queue is emptied before the host goes on to anything else, so { $first } runs ahead of { $second }
because-ticks-before-loop = Node empties the <tick>nextTick</tick> queue before its loop moves on, so { $first } runs ahead of { $second }
because-between-listeners = the browser runs <micro>microtasks</micro> whenever the stack empties, even in the middle of a task, so { $first } gets in before { $second }
because-ticks-first = Node empties the <tick>nextTick</tick> queue before it turns to the <micro>microtasks</micro>, so { $first } runs ahead of { $second }
because-microtasks-drain = { $second } was queued while Node was running <micro>microtasks</micro>, and it finishes those, { $first } included, before it returns to the <tick>nextTick</tick> queue
because-module-is-microtask = Node runs an ES module inside a <micro>microtask</micro>, so that queue empties, { $first } included, before { $second } gets a turn
because-no-checkpoint = the host calls { $first } without first serving the queue that { $second } is in
because-set-first = <task>timers</task> with the same delay run in the order they were set, and { $first } was set before { $second }
because-raised-alike = the host raises a shorter delay to <task>{ $ms } ms</task>, so both wait that long, and { $first } was set before { $second }
because-due-first = { $first } is due at { $ms } ms, and { $second } not until { $later } ms
because-due-first-raised = { $first } is due at { $ms } ms, and { $second }, whose delay the host raises to <task>{ $raised } ms</task>, not until { $later } ms
because-due-together = both <task>timers</task> are due at about { $ms } ms, and { $first } is in line ahead of { $second }
because-zero-queued = the browser queues { $first } at once, but notices only between tasks that { $second } is overdue
because-timer-list = Node keeps one <task>list of timers</task> for each delay and serves one list at a time, so { $first } runs although { $second } was due earlier
because-phases = Node’s loop reaches { $phase }, which runs { $first }, before it next reaches { $later }, which runs { $second }
because-missed-poll = { $second } became ready only after the <io>poll</io> phase had collected { $first }, so it waits for a later one
because-newest-first = Node runs <io>close callbacks</io> newest first, and { $first } is newer than { $second }
because-priority = { $first } has a higher <task>priority</task> than { $second }
because-input-first = real input outranks other <task>tasks</task>, so { $first } goes ahead of { $second }
because-frame-outranks = Chromium ranks { $first } above { $second }
because-idle-last = { $second } runs only when no other <task>task</task> is queued, and { $first } is
because-render-steps = a <frame>frame</frame> takes its steps in a fixed order, and reaches { $first } before { $second }
because-in-turn = the host calls { $first } and then { $second } directly, with no queue in between
because-within-task = { $first } is part of a job that was already running when { $second } was scheduled, and that job ends first
because-called-directly = the host calls { $first } directly, without going back to its queues for { $second }
because-after-loop = Node calls { $second } only once its loop has run out of work
because-not-due = { $second } is not due until { $ms } ms, so the loop takes { $first }
because-awaits-input = { $second } does not happen until { $ms } ms, so the loop takes { $first }
because-awaits-network = { $second } waits for the <io>network</io> until { $ms } ms, so the loop takes { $first }
because-awaits-pool = { $second } waits for the <io>thread pool</io> until { $ms } ms, so the loop takes { $first }
because-awaits-display = { $second } has to wait for the display, so the loop takes { $first }
because-awaits-io = the I/O for { $second } is not ready yet, so the loop takes { $first }
because-awaits-idle = { $second } waits for the browser to be idle, so the loop takes { $first }
because-awaits-port = { $second } waits for its port to have a turn, so the loop takes { $first }
because-awaits-promise = { $second } still waits for a promise when { $first } runs
because-race = { $first } wins <sync>a race</sync> with { $second }. Real timing decides it, so a real run can go either way
because-threads = they are logged on <sync>two threads</sync>, each with a loop of its own, and the first got there sooner
because-not-arrived = { $second } has yet to arrive from <sync>another thread</sync> when { $first } runs
because-rejection-check = Node looks for <bad>unhandled rejections</bad> once the ticks and microtasks have run out, and before its loop moves on
because-host-wrote = the host writes its own lines between two jobs, as soon as it has them
because-not-yet-scheduled = { $second } is not even scheduled when { $first } starts
because-called-later = the host has no occasion to call { $second } until after { $first } has run
because-served-first = both are ready, and the host serves { $first } before it looks for { $second }
because-folded = { $first } gets its turn before { $second }, in a <sync>folded stretch</sync> whose steps are not recorded

queue-ticks = the <tick>nextTick</tick> queue
queue-microtasks = the <micro>microtask</micro> queue
queue-tasks = the <task>task</task> queue
queue-frames = the <frame>animation frame</frame> queue
queue-of-phase = the queue of { $phase }
queue-phase = the <task>{ $phase }</task> phase
queue-io-phase = the <io>{ $phase }</io> phase

## The panel under the console

why = Why?
why-line = Why { $text }?
why-order = Why this order?
why-close = Close the answer
why-step = step { $step }
why-second-line = Select a second line to see what put one before the other.
