run-underway = Виконується
run-budget = Витрачений бюджет
run-spent = { $percent }% бюджету
run-stop = Стоп
run-unfinished = Зупинено достроково.
run-again = Запустити знову
run-cut-short = { $times ->
    [1] Просто довга робота?
   *[other] Бюджет був більший у { $times } { $times ->
        [one] раз
        [few] рази
        [many] разів
       *[other] раза
    }.
}
run-further = Виконати вдесятеро далі
