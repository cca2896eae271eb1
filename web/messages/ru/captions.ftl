loading = Движок запускается…
awaited-run = Выполняется новый код…
began-browser = Всё готово к запуску в <sync>браузере</sync>. Нажмите «Пуск» или идите по шагам, чтобы увидеть цикл событий в работе.
began-node = Всё готово к запуску в <sync>Node</sync>. Нажмите «Пуск» или идите по шагам, чтобы увидеть цикл событий в работе.
script-starts = <sync>Скрипт</sync> попадает в стек вызовов. Пока он там, ничто из запланированного им не выполнится.
script-starts-worker = <sync>Скрипт</sync> воркера попадает в его собственный стек вызовов. Главный поток его не ждёт.
module-starts = <sync>Модуль</sync> попадает в стек вызовов. Всё, что он запланирует, ждёт, пока он не закончится или не дойдёт до <micro>await</micro>.
module-starts-node = <sync>Модуль</sync> запускается внутри микрозадачи. Поэтому здесь его <micro>микрозадачи</micro> обгонят его колбэки <tick>nextTick</tick>.
invoked = Среда вызывает { $job } напрямую, минуя очереди.
invoked-in-task = Среда вызывает { $job } в рамках текущего задания, без отдельного места в очереди.
top-level-left = Код верхнего уровня покинул стек. Теперь стек <sync>пуст</sync>, и может начаться запланированная работа.
top-level-left-nothing = Код верхнего уровня покинул стек. После него ничего нет ни в очередях, ни в ожидании.

added-reaction-queued = Промис уже завершён, поэтому { $job } сразу встаёт в очередь <micro>микрозадач</micro>. Но всё равно ждёт, пока опустеет стек.
added-reaction-waiting = Промис ещё не завершён, поэтому { $job } ждёт его вне очередей.
added-await-queued = <micro>await</micro> приостанавливает { $job }, хотя ждать нечего. Остаток кода встаёт в очередь как <micro>микрозадача</micro>.
added-await-waiting = <micro>await</micro> снимает { $job } со стека. Остаток кода ждёт вне очередей, пока промис не завершится.
added-microtask = { $job } сразу встаёт в конец очереди <micro>микрозадач</micro> — той же, что и у колбэков промисов.
added-engine-queued = Движок ставит в очередь <micro>скрытую микрозадачу</micro>, чтобы { $purpose }.
added-engine-waiting = <micro>Скрытое задание</micro> ждёт завершения промиса. Оно нужно, чтобы { $purpose }.
added-tick = { $job } встаёт в очередь <tick>nextTick</tick>. Node опустошает её, прежде чем цикл пойдёт дальше.
added-tick-in-microtask = { $job } встаёт в очередь <tick>nextTick</tick>. Этот код выполняется в микрозадаче, поэтому сначала опустеет очередь <micro>микрозадач</micro>.
added-timer-queued = <task>Таймеру на 0 мс</task> ждать нечего, и { $job } сразу встаёт в очередь <task>задач</task>. Но стек и все микрозадачи всё равно идут раньше.
added-timer = Запускается <task>таймер на { $ms } мс</task>: { $job } ждёт вне очередей, а код идёт дальше.
added-timer-floor = В Node нет таймеров короче <task>1 мс</task>, поэтому { $job } ждёт, пока на часах сменится миллисекунда.
added-timer-clamped = Таймеры такой вложенности обязаны ждать, поэтому браузер откладывает { $job } не на { $asked } мс, а на <task>{ $ms } мс</task>.
added-interval-again = <task>Интервал</task> снова планирует { $job }. Node отсчитывает { $ms } мс от начала только что прошедшего срабатывания.
added-immediate = { $job } встаёт в очередь фазы <task>check</task>, которая на каждой итерации цикла идёт после <io>poll</io>.
added-message-queued = <task>Сообщение</task> никогда не обрабатывается в том же вызове, что его отправил: { $job } встаёт в очередь <task>задач</task> получателя.
added-message-waiting = { $job } уже на месте и ждёт, пока цикл обслужит порт.
added-io = Node передаёт { $job } <io>пулу потоков</io>. Работа идёт вне этого потока, так что JavaScript пока свободен.
added-animation-frame = { $job } откладывается до следующего <frame>кадра</frame> и выполнится прямо перед отрисовкой.
added-rendering = Странице нужен рендеринг, поэтому браузер запрашивает у дисплея <frame>кадр</frame>.
added-rejection-report = Промис <bad>отклонён</bad> без обработчика, и браузер ставит в очередь <task>задачу</task>, чтобы сообщить об этом. До неё обработчик ещё можно добавить.
added-module = Node выполняет <sync>ES-модуль</sync> из колбэка промиса, поэтому его тело встаёт в очередь как <micro>микрозадача</micro>.
added-handle = Node открывает { $job }. Открытый <io>дескриптор</io> не даёт циклу завершиться, если для него не вызван unref.
added-io-waiting = Теперь Node ждёт { $job }. Готовность ввода-вывода проверяет только фаза <io>poll</io>.
added-close = Дескриптор исчезает не сразу: { $job } встаёт в очередь фазы <io>close</io>.
added-deferred = Система уже сделала работу, но Node откладывает { $job } до фазы <io>pending</io>.
added-job = Среда планирует { $job }.

purpose-adopt = вызвать «then» у внутреннего промиса или thenable и связать с ним внешний промис
purpose-settle = скопировать результат внутреннего промиса в тот, что за ним следует
purpose-pass-through = передать результат дальше по цепочке, мимо звена без нужного обработчика
purpose-combinator = учесть один из входов Promise.all, race, any или allSettled
purpose-after-finally = вернуть исходный результат после колбэка «finally»
purpose-async-iteration = завершить await, который асинхронный перебор делает сам
purpose-import = продвинуть модуль ещё на шаг
purpose-internal = выполнить шаг внутри встроенной функции

moved-fulfilled = { $others ->
    [0] Ожидаемый промис <micro>выполнен</micro>, поэтому { $job } встаёт в очередь <micro>микрозадач</micro>.
   *[other] Ожидаемый промис <micro>выполнен</micro>, поэтому { $job } и ещё { $others } встают в очередь <micro>микрозадач</micro>.
}
moved-rejected = { $others ->
    [0] Ожидаемый промис <bad>отклонён</bad>, поэтому { $job } встаёт в очередь <micro>микрозадач</micro>.
   *[other] Ожидаемый промис <bad>отклонён</bad>, поэтому { $job } и ещё { $others } встают в очередь <micro>микрозадач</micro>.
}
moved-timer-browser = { $others ->
    [0] Между задачами браузер видит, что срок <task>таймера</task> настал, и { $job } встаёт в конец очереди <task>задач</task>.
   *[other] Между задачами браузер видит, что настал срок { $count } <task>{ $count ->
        [one] таймера
        [few] таймеров
        [many] таймеров
       *[other] таймера
    }</task>: { $job } и ещё { $others } встают в очередь <task>задач</task>.
}
moved-timer-node = { $others ->
    [0] В фазе <task>timers</task> Node смотрит на часы: пора выполнить { $job }.
   *[other] В фазе <task>timers</task> Node смотрит на часы: пора выполнить { $job } и ещё { $others }.
}
moved-refreshed = <task>Таймер</task> перезапущен, поэтому { $job } начинает ждать заново.
moved-pool = { $others ->
    [0] Пул потоков выполнил { $job }, и фаза <io>poll</io> забирает результат.
   *[other] Пул потоков выполнил { $job } и ещё { $others }, и фаза <io>poll</io> забирает результаты.
}
moved-io = { $others ->
    [0] Фаза <io>poll</io> видит, что можно обработать { $job }.
   *[other] Фаза <io>poll</io> видит, что можно обработать { $job } и ещё { $others }.
}
moved-port-browser = Запущенный порт ставит <task>сообщения</task> в очередь по одному, поэтому { $job } только теперь встаёт в конец очереди <task>задач</task>.
moved-port-node = { $others ->
    [0] Фаза <io>poll</io> обслуживает порт и находит там { $job }.
   *[other] Фаза <io>poll</io> обслуживает порт и находит там { $job } и ещё { $others }.
}
moved-frame = Дисплей готов принять <frame>кадр</frame>. Рендеринг — тоже задача, поэтому он встаёт в очередь <task>задач</task>.
moved-frame-overdue = <frame>Кадра</frame> не было уже 100 мс или дольше, поэтому Chromium ставит этот впереди обычных <task>задач</task>.
refed = После ref { $job } не даёт процессу завершиться.
unrefed = После unref { $job } больше не мешает процессу завершиться.
request-arrived = Node берётся за <io>запрос { $number }</io>, который прождал <sync>{ $ms } мс</sync>.
request-answered = На <io>запрос { $number }</io> отправлен ответ со статусом { $status }.
request-dropped = Соединение <io>запроса { $number }</io> закрывается <bad>без ответа</bad>.
handle-closed = { $job } закрывается, и цикл его больше не ждёт.
cancelled = { $job } отменяется, не дождавшись своей очереди, и уже не выполнится.

started-stack-emptied = В стеке не осталось JavaScript, поэтому <micro>микрозадачи</micro> идут раньше любой задачи: { $action }.
started-microtasks-drain = Очередь <micro>микрозадач</micro> выполняется, пока не опустеет: { $action }.
started-ticks-first = Стек пуст, и Node берётся за очередь <tick>nextTick</tick> раньше <micro>микрозадач</micro>: { $action }.
started-ticks-drain = Очередь <tick>nextTick</tick> выполняется, пока не опустеет: { $action }.
started-ticks-done = Очередь <tick>nextTick</tick> пуста, дальше идут <micro>микрозадачи</micro>: { $action }.
started-microtasks-done = <micro>Микрозадачи</micro> закончились, и Node переходит к колбэкам <tick>nextTick</tick>, которым пришлось ждать: { $action }.
started-oldest-task = Стек и очередь микрозадач пусты, поэтому цикл берёт самую старую <task>задачу</task>: { $action }.
started-higher-priority = У этой <task>задачи</task> приоритет выше, чем у более старой, и цикл берёт её первой: { $action }.
started-frame-callback = Перед отрисовкой браузер вызывает уже запрошенные <frame>колбэки кадра</frame>: { $action }.
started-in-phase = { $turn ->
    [0] Перед первой итерацией
   *[other] На итерации { $turn }
} цикл берёт следующий колбэк фазы <task>{ $phase }</task>: { $action }.
started-in-io-phase = { $turn ->
    [0] Перед первой итерацией
   *[other] На итерации { $turn }
} цикл берёт следующий колбэк фазы <io>{ $phase }</io>: { $action }.

action-runs = выполняется { $job }
action-beats = выполняется { $job }, а следующее срабатывание уже назначено
action-resumes = { $job } продолжается после await
action-engine = выполняется скрытое задание, чтобы { $purpose }
action-io = Node обрабатывает { $job }
action-pool = Node получает то, чем завершается { $job }
action-message = доставляется { $job }
action-close = Node завершает { $job }
action-rendering = браузер начинает <frame>кадр</frame>
action-rejection-report = браузер ищет отклонённые промисы, которые так и не обработаны

mention-hidden = скрытое задание
mention-await = код верхнего уровня
mention-frame = <frame>кадр</frame>
mention-report = отчёт об отклонённых промисах
mention-logger = функция с выводом { $text }
mention-handle = дескриптор
mention-server = сервер на { $text }
mention-socket = сокет { $text }
mention-port = порт сообщений
mention-worker = воркер { $text }
mention-socket-event = событие сокета { $text }
mention-closing = закрытие { $text }
mention-message = сообщение { $text }
mention-step = внутренний шаг Node { $text }
mention-line = колбэк из строки { $line }
mention-callback = колбэк
mention-function = анонимная функция

entered = { $call } вызывается и ложится на вершину стека. Вызвавший код ждёт возврата или паузы.
entered-by-host = По вызову среды в стек попадает { $call }.
resumed = { $call } снова в стеке и продолжает с места паузы.
returned = { $call } завершается и покидает стек, а вызвавший код идёт дальше.
returned-value = { $call } возвращает { $text } и покидает стек, а вызвавший код идёт дальше.
threw = { $others ->
    [0] Из-за <bad>исключения</bad> { $call } покидает стек, не дойдя до конца.
   *[other] Из-за <bad>исключения</bad> { $call } и ещё { $others } { $others ->
        [one] вызов
        [few] вызова
        [many] вызовов
       *[other] вызова
    } ниже прерываются и покидают стек.
}
awaited = { $call } приостанавливается на <micro>await</micro> и покидает стек.
yielded = { $call } приостанавливается на <sync>yield</sync> и покидает стек, запомнив место до следующего обращения.
left = { $call } покидает стек.
overflowed = Стек заполнен: в нём { $depth } { $depth ->
    [one] вызов
    [few] вызова
    [many] вызовов
   *[other] вызова
}, поэтому следующий бросает <bad>RangeError</bad>.
worked = Этот код занимал поток <bad>{ $ms } мс</bad>. Никакой другой JavaScript в это время выполняться не мог.
worked-one-thread = Этот код занимал свой поток <bad>{ $ms } мс</bad>. В это время могли работать только другие потоки.
folded = { $jobs ->
    [0] { $calls ->
        [0] Здесь пропущены повторы. Всё это выполнилось, но по шагам не показано.
        [one] Здесь выполняется <sync>ещё { $calls } такой же вызов</sync>, без показа по шагам.
        [few] Здесь выполняются <sync>ещё { $calls } таких же вызова</sync>, без показа по шагам.
        [many] Здесь выполняются <sync>ещё { $calls } таких же вызовов</sync>, без показа по шагам.
       *[other] Здесь выполняются <sync>ещё { $calls } такого же вызова</sync>, без показа по шагам.
    }
    [one] Здесь выполняется <sync>ещё { $jobs } такое же задание</sync>, без показа по шагам.
    [few] Здесь выполняются <sync>ещё { $jobs } таких же задания</sync>, без показа по шагам.
    [many] Здесь выполняются <sync>ещё { $jobs } таких же заданий</sync>, без показа по шагам.
   *[other] Здесь выполняются <sync>ещё { $jobs } такого же задания</sync>, без показа по шагам.
}

logged = Здесь { $source } выводит { $text }. Вывод синхронный, поэтому виден сразу.
logged-ahead = Здесь { $source } выводит { $text }, а { $job } всё ещё ждёт в очереди.
logged-blank = пустой текст
logged-by-host = Среда сама выводит { $text } в консоль.
uncaught-browser = <bad>Исключение</bad> никто не перехватил, и браузер сообщает о нём. Цикл продолжает работу.
uncaught-node = <bad>Исключение</bad> никто не перехватил, и Node сообщает о нём.
unhandled = У <bad>отклонённого промиса</bad> так и нет обработчика, и среда сообщает об этом.

by-top-level = <sync>код верхнего уровня</sync>
by-microtask = <micro>микрозадача</micro>
by-tick = колбэк <tick>nextTick</tick>
by-timer = колбэк <task>таймера</task>
by-immediate = колбэк <task>immediate</task>
by-message = обработчик <task>сообщения</task>
by-io = колбэк <io>ввода-вывода</io>
by-frame = колбэк <frame>кадра</frame>
by-listener = <task>обработчик</task>

loop-starts = Стек пуст, и Node запускает <sync>цикл событий</sync>: один раз проверяет <task>таймеры</task>, а затем обходит фазы по кругу.
loop-emptied = <sync>Цикл событий</sync> Node больше ничто не удерживает, и он завершается.
painted = Браузер вычисляет стили и макет и <frame>рисует кадр { $frame }</frame>. Только теперь экран догоняет DOM.
slept-browser = Потоку нечего выполнять, и он простаивает <sync>{ $ms } мс</sync> — до срока таймера, который запустит { $job }.
slept-frame = Потоку нечего выполнять, и он простаивает <sync>{ $ms } мс</sync>, пока дисплей не будет готов принять <frame>кадр</frame>.
slept-node = Ничего не готово, и Node спит в фазе <io>poll</io> <sync>{ $ms } мс</sync>, пока не придёт пора выполнить { $job }.
slept-io = Ничего не готово, и Node спит в фазе <io>poll</io> <sync>{ $ms } мс</sync>, пока не придёт { $job }.
slept-pool = Ничего не готово, и Node спит в фазе <io>poll</io> <sync>{ $ms } мс</sync>, пока пул потоков не выполнит { $job }.

sampled = Монитор задержки цикла насчитал <sync>{ $ms } мс</sync> с прошлого срабатывания.

console-alert = alert
kind-network = сеть
kind-posted = { $priority }
kind-idle-callback = idle-колбэк
kind-performance-report = наблюдатели
what-continuation = продолжить после yield()
what-performance-report = записи performance
wait-idle = ждёт простоя
mention-continuation = продолжение
mention-performance-report = пакет записей performance

added-network-waiting = Браузер обрабатывает { $job } <io>вне этого потока</io>. Пока данные не придут, в очередь ничего не встаёт, а код идёт дальше.
added-network-queued = Данные уже здесь, но { $job } всё равно требует отдельной <task>задачи</task>.
added-posted = { $job } встаёт в очередь <task>задач</task> с приоритетом { $priority }: впереди всех, у кого он ниже, и позади равных.
added-posted-delayed = { $job } пережидает задержку вне очередей. Приоритет начнёт действовать только в очереди.
added-continuation = <task>scheduler.yield()</task> ставит в очередь продолжение, и оно идёт впереди других задач с приоритетом { $priority }.
added-idle-callback = { $job } ждёт <task>периода простоя</task>, когда у цикла не будет других задач.
added-performance-report = Для PerformanceObserver есть новая запись, и браузер ставит в очередь <task>задачу</task>, чтобы её доставить.
added-performance-report-waiting = PerformanceObserver получит свои записи, когда <frame>кадр</frame> появится на экране.
moved-response = { $others ->
    [0] Данные <io>пришли</io>, поэтому { $job } встаёт в очередь <task>задач</task>.
   *[other] Данные <io>пришли</io>, поэтому { $job } и ещё { $others } встают в очередь <task>задач</task>.
}
moved-delay-over = { $others ->
    [0] Ожидание закончилось, и { $job } встаёт в очередь <task>задач</task>.
   *[other] Ожидание закончилось: { $job } и ещё { $others } встают в очередь <task>задач</task>.
}
moved-reranked = Приоритет изменился, и { $job } занимает новое место в очереди <task>задач</task>, сохраняя старшинство.
moved-idle-period = { $others ->
    [0] Других задач в очереди нет, поэтому начинается <task>период простоя</task> и может выполниться { $job }.
   *[other] Других задач в очереди нет, поэтому начинается <task>период простоя</task> и могут выполниться { $job } и ещё { $others }.
}
moved-idle-timed-out = Тайм-аут истёк, поэтому { $job } больше не ждёт простоя и становится обычной <task>задачей</task>.
action-network = браузер передаёт то, чем завершается { $job }
action-continuation = выполняется промис из scheduler.yield()
action-performance-report = браузер доставляет записи performance
slept-network = Потоку нечего выполнять, и он простаивает <sync>{ $ms } мс</sync>, пока не <io>придут</io> данные, которых ждёт { $job }.
slept-idle = Поток простаивает <sync>{ $ms } мс</sync>: { $job } запросили во время <task>периода простоя</task>, поэтому придётся ждать следующего.
slept-delay = Потоку нечего выполнять, и он простаивает <sync>{ $ms } мс</sync>, пока не придёт пора обработать { $job }.
alerted = alert() показывает { $text }. Настоящий диалог блокирует поток, пока его не закроют; здесь он закрывается сразу.
measured = Браузер записывает, сколько это заняло.
by-posted = запланированная <task>задача</task>
by-idle = <task>idle</task>-колбэк
by-observer = <task>наблюдатель</task>
