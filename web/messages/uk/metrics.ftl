timeline-dropped = пропущено { $count } { $count ->
    [one] кадр
    [few] кадри
    [many] кадрів
   *[other] кадру
}
metrics = Метрики
metrics-interactions = Взаємодії
metrics-no-interactions = Немає. Клікніть елемент на панелі «Екран», щоб виміряти.
metrics-inp = INP
metrics-inp-in-full = Interaction to Next Paint
metrics-good = добре
metrics-needs-improvement = варто покращити
metrics-poor = погано
metrics-click = Клік на { $target } на { $ms } мс
metrics-input-delay = затримка введення { $ms } мс
metrics-processing = обробка { $ms } мс
metrics-presentation = показ { $ms } мс
metrics-long-frames = Довгі кадри анімації
metrics-no-long-frames = Немає. Ніщо не затримало кадр на 50 мс.
metrics-frame = на { $ms } мс, блокування { $blocking } мс
metrics-blame = <bad>Рядок { $line }</bad> забрав { $ms } мс
metrics-blame-in = <bad>Рядок { $line }</bad> у { $call } забрав { $ms } мс
metrics-blame-called = <bad>Рядок { $from }</bad> викликає { $call }, де рядок { $line } забрав { $ms } мс
metrics-no-blame = Жоден рядок фрагмента не винен
