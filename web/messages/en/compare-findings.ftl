### What Compare finds. $side and $other name the two runs; $own and $theirs are the lines where they part.

party-browser = the browser
party-node = Node
party-script = the classic script
party-common-js = CommonJS
party-module = the ES module
party-first = the first run
party-second = the second run

finding-summary-same = { $count ->
    [0] No output on either side
    [one] Same line
   *[other] Same { $count } lines, same order
}
finding-summary-reordered = Same { $count } lines, different order
finding-summary-different = Different output
finding-none = { $count ->
    [0] Neither side logs anything.
    [one] Both sides log the same line.
   *[other] Both sides log the same { $count } lines, in the same order.
}
finding-both-log = Here { $side } logs { $own }, while { $other } logs { $theirs }.
finding-one-logs = Here { $side } logs { $own }, while { $other } logs nothing more.

## The same two lines, in opposite orders

finding-race = In { $side } { $first } and { $second } are in <sync>a race</sync> that real timing decides, so { $own } and { $theirs } can come in either order.
finding-zero-raised = Node turns a <task>0 ms</task> delay into <task>1 ms</task>, so { $theirs } loses the head start over { $own } that it has in the browser.
finding-nesting-clamp = The browser makes deeply <task>nested timers</task> wait at least <task>4 ms</task> and Node does not, so in the browser { $theirs } falls behind { $own }.
finding-timer-lists = Node keeps one <task>list of timers</task> for each delay and runs all that are due in one list before it turns to the next, so { $own } goes ahead of { $theirs }, whose timer was due earlier.
finding-overdue-timer = The browser queues a <task>0 ms timer</task> at once, but notices an overdue one only between tasks, so { $own } gets ahead of { $theirs }. Node goes by when they are due.
finding-module-microtasks = Node runs an ES module inside a <micro>microtask</micro>, so there the microtask queue empties first and { $own } beats { $theirs }. In { $other }, the <tick>nextTick</tick> queue goes first.
finding-port-phase = The browser puts <task>messages</task> and <task>timers</task> in one line, in the order they are queued. Node serves them in separate phases, <io>poll</io> and <task>timers</task>, and here reaches the one for { $own } first.
finding-port-batch = Node serves one <task>port</task> until it is empty before it turns to the next. The browser queues a port’s <task>messages</task> one at a time, so { $theirs } gets in ahead of { $own }.
finding-listener-checkpoint = In { $side } the stack empties between two <task>listeners</task>, so <micro>microtasks</micro> run there and { $own } gets in. In { $other } they have to wait until after { $theirs }.
finding-rejection-timing = Node looks for <bad>unhandled rejections</bad> as soon as the microtasks have run out. The browser queues a <task>task</task> for that, so { $theirs } gets in first.
finding-rules = In { $side }, { $own } comes first because { $rule }. In { $other }, { $theirs } does because { $rival }.
finding-earlier = Before this line, two callbacks ran in opposite orders. { $reason }
finding-other-answer = The runs part at <sync>a race</sync>, in step { $step }. Real timing decides it, so either output can happen.

## One side fails or stops

finding-syntax = For { $side } the code has a <bad>syntax error</bad>, so none of it runs: { $error }.
finding-missing = There is no { $name } in { $side }, which gets { $error }. { $advice }
finding-counterpart = The nearest counterpart is { $text }.
finding-no-page = It has no page, so there is no counterpart.
finding-no-counterpart = Loopscope knows of no counterpart.
finding-timer-method = A <task>timer</task>’s id is a plain number in the browser and an object with methods in Node, so only the browser gets { $error }.
finding-strict = An ES module is always in <sync>strict mode</sync>, so it gets { $error } where { $other } carries on.
finding-fatal-exception = An <bad>uncaught exception</bad> ends the Node process. The browser only reports it, and its loop carries on.
finding-fatal-rejection = An <bad>unhandled rejection</bad> ends the Node process as soon as the microtasks have run out. The browser only reports it, from a later task, and its loop carries on.
finding-throws = Only { $side } reports { $error }.
finding-ended = Here { $side } never gets as far as { $theirs }. { $ending }
finding-unrefed = In { $side }, { $job } is <sync>unref’d</sync>, so the process exits without waiting for it and never logs { $theirs }.
finding-click = { $own } comes of a <task>click</task> in the scenario, and Node has no page to click.
finding-request = { $own } comes of a <io>request</io> in the scenario’s traffic, which only a Node server gets.

## The code sees different values

finding-timer-id = Setting a <task>timer</task> returns a plain number in the browser, and a Timeout object in Node.
finding-stack-trace = Only the <sync>stack traces</sync> differ: each side has its own file names and frames.
finding-this = This line logs something made from <sync>top-level this</sync>, which is { $own } and { $theirs }.
finding-this-module = { $text } in an ES module
finding-this-script = { $text } in a browser’s classic script
finding-this-common-js = { $text } in CommonJS
finding-probed = The code tests for { $name }, which { $side } lacks.
finding-same-call = The call on line { $line } is given different values: it logs { $own } in { $side } and { $theirs } in { $other }.

## The last resort

finding-only-here = Only { $side } logs { $own } from here on. The traces show no rule of the event loop behind that.
finding-other-code = The two snippets log different things here. The traces show no rule of the event loop behind that.
finding-unexplained = The same code takes different paths here. The traces show no rule of the event loop behind that.
