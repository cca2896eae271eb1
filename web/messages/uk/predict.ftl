predict = Спершу вгадати
predict-hint = Ховати кожен результат, доки ви не спробуєте вгадати порядок виводу
predict-ask = У якому порядку виводяться ці рядки? Виберіть їх від <sync>першого</sync> до <sync>останнього</sync>.
predict-ask-start = Це початок виводу: { $count } { $count ->
    [one] рядок
    [few] рядки
    [many] рядків
   *[other] рядка
}. Виберіть їх від <sync>першого</sync> до <sync>останнього</sync>.
predict-nothing = Цей код виводить менше ніж два різні рядки, тож угадувати нема чого.
predict-running = Виконуємо код…
predict-checking = Перебираємо можливі порядки…
predict-lines = Рядки для впорядкування
predict-guess = Ваш прогноз
predict-left = { $count ->
    [0] Виберіть рядок іще раз, щоб повернути його
    [one] Лишився { $count } рядок
    [few] Лишилося { $count } рядки
    [many] Лишилося { $count } рядків
   *[other] Лишилося { $count } рядка
}
predict-check = Перевірити
predict-skip = Показати запуск
predict-again = Ще раз
predict-right = <sync>Правильно.</sync> Порядок саме такий. Увімкніть відтворення або зробіть крок уперед, щоб побачити чому.
predict-right-race = <sync>Правильно.</sync> Насправді можливі кілька порядків, і ваш — один із них. Увімкніть відтворення, щоб побачити його.
predict-wrong = <bad>Не зовсім.</bad> { $rule }
predict-not-found = <bad>Такого не було в жодному перевіреному запуску.</bad> { $rule }
predict-another-line = У цьому місці запуск виводить інший рядок.
