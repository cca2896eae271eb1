predict = Угадать вывод
predict-hint = Скрывать результат, пока вы не предскажете порядок вывода
predict-ask = В каком порядке выводятся эти строки? Выберите их от <sync>первой</sync> до <sync>последней</sync>.
predict-ask-start = Это начало вывода: { $count } { $count ->
    [one] строка
    [few] строки
    [many] строк
   *[other] строки
}. Выберите их от <sync>первой</sync> до <sync>последней</sync>.
predict-nothing = Этот код выводит меньше двух разных строк, так что угадывать нечего.
predict-running = Код выполняется…
predict-checking = Перебираются возможные порядки…
predict-lines = Строки, которые нужно расставить
predict-guess = Ваш прогноз
predict-left = { $count ->
    [0] Выберите строку ещё раз, чтобы убрать её
    [one] Осталась { $count } строка
    [few] Осталось { $count } строки
    [many] Осталось { $count } строк
   *[other] Осталось { $count } строки
}
predict-check = Проверить
predict-skip = Показать запуск
predict-again = Ещё раз
predict-right = <sync>Верно.</sync> Порядок именно такой. Нажмите «Пуск» или идите по шагам, чтобы увидеть почему.
predict-right-race = <sync>Верно.</sync> В реальности возможны несколько порядков, и ваш — один из них. Нажмите «Пуск», чтобы его увидеть.
predict-wrong = <bad>Не совсем.</bad> { $rule }
predict-not-found = <bad>Такого не было ни в одном из проверенных запусков.</bad> { $rule }
predict-another-line = В этом месте запуск выводит другую строку.
