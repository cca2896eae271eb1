run-underway = Выполняется
run-budget = Расход бюджета
run-spent = { $percent }% бюджета
run-stop = Стоп
run-unfinished = Остановлено досрочно.
run-again = Запустить снова
run-cut-short = { $times ->
    [1] Просто долгая работа?
   *[other] Это был бюджет ×{ $times }.
}
run-further = В 10 раз дальше
