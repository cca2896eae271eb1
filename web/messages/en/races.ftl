## Forks. Each says which way this run goes, and what decides it in real life.

chose-clock-ticked = <sync>A race:</sync> here the clock ticks before Node checks its timers, so the <task>1 ms timer</task> is due. It depends on how much of that millisecond was left.
chose-clock-not-ticked = <sync>A race:</sync> here Node checks its timers before the clock ticks, so the <task>1 ms timer</task> is not due yet. It depends on how much of that millisecond is left.
chose-set-after-tick = <sync>A race:</sync> here the clock ticks just before this <task>timer</task> starts, so it is due 1 ms later. It depends on where in a millisecond the code happens to run.
chose-set-before-tick = <sync>A race:</sync> here this <task>timer</task> starts before the clock’s next tick. A moment later, and it would be due 1 ms later: Node counts whole milliseconds.
chose-timers-split = <sync>A race:</sync> here the clock ticked between the calls that set these <task>timers</task>, so the next one is not due yet. It depends on where in a millisecond the script ran.
chose-timers-together = <sync>A race:</sync> here these <task>timers</task> were set in the same millisecond, so the next one is due too. Had the clock ticked between the calls, it would wait a turn.
chose-pool-started-slowly = <sync>A race:</sync> here starting the <io>thread pool</io> takes so long that the <task>1 ms timer</task> falls due. It depends on how fast the system makes threads.
chose-pool-started-quickly = <sync>A race:</sync> here the <io>thread pool</io> starts before the <task>1 ms timer</task> falls due. It depends on how fast the system makes threads.
chose-pool-finished = <sync>A race:</sync> here the <io>thread pool</io> finishes a job in time for this poll. It depends on the disk, and on how soon the system runs that thread.
chose-pool-not-finished = <sync>A race:</sync> here the <io>thread pool</io> has not finished its job in time for this poll. It depends on the disk, and on how soon the system runs that thread.
chose-pool-overtook = <sync>A race:</sync> the next job runs beside others in the <io>thread pool</io>, and here it overtakes one. The system decides which thread gets a core first.
chose-pool-kept-order = <sync>A race:</sync> the next job runs beside others in the <io>thread pool</io>, and here it finishes after them. The system decides which thread gets a core first.
chose-loading-first = <sync>A race:</sync> here the page finishes loading before the queued <task>tasks</task> run. It depends on whether the HTML parser pauses after the script.
chose-loading-later = <sync>A race:</sync> here the queued <task>tasks</task> run before the page finishes loading. It depends on whether the HTML parser pauses after the script.
chose-frame-first = <sync>A race:</sync> here the requested <frame>frame</frame> is queued before the next <task>task</task> is. Another thread queues frames, so it depends on how soon that one answers.
chose-task-first = <sync>A race:</sync> here the next <task>task</task> is queued before the requested <frame>frame</frame> is. Another thread queues frames, so it depends on how soon that one answers.
chose-frame-ready = <sync>A race:</sync> here the <frame>frame</frame> is ready in time to go before the next <task>task</task>. It depends on the display’s refresh, and on how busy the machine is.
chose-frame-not-ready = <sync>A race:</sync> here the next <task>task</task> starts before the <frame>frame</frame> is ready. It depends on the display’s refresh, and on how busy the machine is.
moved-not-due = { $job } was set after that tick, so it goes back to wait for the next <task>timers</task> phase.

## The possible orders

orders-title = Possible orders
orders-all = { $count } possible orders
orders-some = At least { $count } possible orders
orders-one-of-all = Order { $number } of { $count }
orders-one-of-some = Order { $number } of at least { $count }
orders-brief-all = { $count }
orders-brief-some = { $count }+
orders-hint = Real timing decides a race in this code, so a real run can print any of these.
orders-hint-capped = Real timing decides races in this code, so a real run can print any of these. The search stopped at its limit, and there may be more.
orders-usual = Usual order
orders-other = Order { $number }
orders-open = open
orders-lines-before = { $count ->
    [one] 1 line before
   *[other] { $count } lines before
}
orders-lines-after = { $count ->
    [one] 1 more line
   *[other] { $count } more lines
}
orders-silent = Prints nothing
orders-play = Play this order
orders-fork = Go to fork
