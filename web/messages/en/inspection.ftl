## Both tabs

variables = Variables
promises = Promises
sight-awaited = Running the code again to look inside this step…
sight-never = There is nothing to look inside at this step.
sight-changed = changed
sight-more = { $count } more not shown
suspended = suspended
suspended-at = suspended at L{ $line }

## Variables

heap = Heap
heap-number = #{ $number }
variables-empty = No code has run yet.
variables-none = no variables
variables-unreadable = cannot be read here
variables-leaving = leaving the stack
variables-block = block
variables-block-at = block at L{ $line }
variables-closure = closure
variables-closure-of = closure of { $call }
variables-uninitialised = not initialised
variables-uninitialised-hint = In the temporal dead zone: reading it now would throw a ReferenceError.
variables-accessor = getter
variables-accessor-hint = An accessor property. Looking at it never runs it.
variables-more-frames =
    { $count ->
        [one] One more frame is not shown.
       *[other] { $count } more frames are not shown.
    }
variables-more-objects = The heap is too large to draw whole. Objects in italics are not opened.

## Promises

promises-empty = The code has no promise yet.
promises-more =
    { $count ->
        [one] One more promise is not shown.
       *[other] { $count } more promises are not shown.
    }
promise-unnamed = a promise
promise-pending = pending
promise-fulfilled = fulfilled
promise-rejected = rejected
promise-waiters = Waiting on it
promise-waiter-queued = queued
suspended-functions = Suspended
suspended-awaits = awaits { $promise }
suspended-queued = queued to resume
suspended-more =
    { $count ->
        [one] One more function is suspended.
       *[other] { $count } more functions are suspended.
    }
