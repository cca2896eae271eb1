## The Compare view

compare = Compare
menu = Menu
compare-left = Left side
compare-right = Right side
compare-left-name = Left
compare-right-name = Right
compare-browser-script = Browser · script
compare-browser-module = Browser · ES module
compare-node-script = Node · CommonJS
compare-node-module = Node · ES module
compare-linked = Both sides run this code
compare-twin = Right-hand snippet
compare-unlink = Unlink editors
compare-link = Link editors
compare-notice = { $side }: { $title }
compare-consoles = Both outputs
compare-first = First difference
compare-go = Go to that step
compare-later = Show later output
compare-step = Step { $step } of { $total }

## The map of a browser's loop against Node's

map = Frames and phases
map-how = How they relate
map-none = no counterpart
map-timer-tasks = timer tasks
map-input = events, network, messages
map-frame-callbacks = rAF
map-drawing-steps = style, layout, observers, paint
map-timers = Node runs every due timer in one pass. A browser queues each as a task, so other tasks or a frame can come between two.
map-pending = I/O results that libuv held over from the last turn, such as some socket errors.
map-idle = Node's own housekeeping. It is not requestIdleCallback: a script cannot queue anything here.
map-poll = The outside world comes in. Node takes all ready I/O here, and sleeps here. A browser makes a task of each.
map-check = Each runs the callbacks that were queued before it began: setImmediate on every turn, rAF only once a frame.
map-drawing = Only a browser has a screen. These steps follow rAF, in the same task.
map-close = Callbacks of handles that were closed, such as a socket's close event.
