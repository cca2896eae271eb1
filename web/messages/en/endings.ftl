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
ended-chain-limit = The snippet has <bad>too long a chain</bad> of operators, calls or else branches. The limit is { $limit }.
ended-output-limit = The snippet logged <bad>more than { $limit } bytes</bad>, so the run was stopped.
ended-request-limit = The traffic has <bad>more than { $limit } requests</bad>, so the run stops here.
ended-worker-limit = The snippet starts <bad>more than { $limit } workers</bad>, so the run stops here.
ended-time-limit = The next thing due is <bad>more than { $limit } days</bad> after the start, so the run stops here.
ended-string-limit = The snippet makes a string of <bad>more than { $limit } characters</bad>, so the run stops here.
ended-array-limit = The snippet makes an array of <bad>more than { $limit } elements</bad>, so the run stops here.
ended-memory-limit = The snippet <bad>used up the engine’s memory</bad>, so the run stops here. The limit is 2 GiB, or what this device allows.
ended-stack-limit = The code or its data is <bad>nested deeper than the engine’s stack holds</bad>, so the run stops here.
ended-recursion-limit = Recursion through a built-in or a getter <bad>filled the engine’s stack</bad> at { $limit } levels. V8 goes deeper and might finish, so the run stops here.
ended-backtracking-limit = A regular expression was <bad>still backtracking after { $limit } seconds</bad> of real time, so the run was stopped. Nothing else can run during a match.

ended-crashed = The engine <bad>crashed</bad>, so the run ends here. Edit the code to run it again.
ended-crashed-title = The engine crashed
ended-crashed-detail = { $message }. Any steps before that are kept, and the next edit starts a new engine.
ended-timed-out = The engine was <bad>still busy after { $seconds } seconds</bad> of real time, so it was stopped.
ended-timed-out-title = The run timed out
ended-stopped = The run was stopped before its end. Its steps so far are kept.
ended-stopped-title = Stopped
