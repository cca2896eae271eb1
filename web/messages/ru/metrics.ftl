timeline-dropped = { $count ->
    [one] пропущен { $count } кадр
    [few] пропущено { $count } кадра
    [many] пропущено { $count } кадров
   *[other] пропущено { $count } кадра
}
metrics = Метрики
metrics-interactions = Взаимодействия
metrics-no-interactions = Их нет. Для замера щёлкните элемент на «Экране».
metrics-inp = INP
metrics-inp-in-full = Interaction to Next Paint
metrics-good = хорошо
metrics-needs-improvement = нужно улучшить
metrics-poor = плохо
metrics-click = Клик по { $target } на { $ms } мс
metrics-input-delay = задержка ввода { $ms } мс
metrics-processing = обработка { $ms } мс
metrics-presentation = показ { $ms } мс
metrics-long-frames = Долгие кадры анимации
metrics-no-long-frames = Их нет. Ничто не задержало кадр на 50 мс.
metrics-frame = на { $ms } мс, блокировка { $blocking } мс
metrics-blame = <bad>Строка { $line }</bad> заняла { $ms } мс
metrics-blame-in = <bad>Строка { $line }</bad> в { $call } заняла { $ms } мс
metrics-blame-called = <bad>Строка { $from }</bad> вызывает { $call }, где строка { $line } заняла { $ms } мс
metrics-no-blame = Ни одна строка кода не виновата
