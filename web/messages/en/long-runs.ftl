## The strip under the code, for a long run.

run-underway = Running
run-budget = Budget spent
run-spent = { $percent }% of the budget
run-stop = Stop
run-unfinished = Stopped before the end.
run-again = Run again
run-cut-short = { $times ->
    [1] Just a long job?
   *[other] That was { $times } times the budget.
}
run-further = Run ten times further
