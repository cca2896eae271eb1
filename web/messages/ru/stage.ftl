stage = Цикл событий
stack = Стек вызовов
pool = Пул потоков
pool-hint = работает рядом с циклом, по заданию на поток
pool-thread = поток { $number }
pool-queue = Задания, которые ждут потока
pool-load = занято { $busy } из { $threads }{ $queued ->
    [0] {""}
   *[other] , в очереди { $queued }
}
waiting = Ожидание
alive = Удерживает процесс
alive-nothing = ничего
waiting-hint = пока вне очередей

lane-next-tick = nextTick
lane-next-tick-hint = все, после каждого колбэка
lane-microtasks = Микрозадачи
lane-microtasks-hint = все, как только стек опустеет
lane-microtasks-hint-node = все, после каждого колбэка
lane-tasks = Задачи
lane-tasks-hint = макрозадачи, по одной за итерацию
lane-frames = Кадры анимации
lane-frames-hint = раз за кадр, перед отрисовкой
lane-draining = Опустошается
lane-running = В работе
lane-current-phase = Текущая фаза
lane-sleeps = Спит { $ms } мс, ждёт: { $kind }

phases = Фазы цикла
phases-hint = задачи, они же макрозадачи
phases-stopped = не работает
phases-first-pass = до итерации 1
phases-turn = Итерация { $turn }
phase-timers = timers
phase-timers-hint = setTimeout, setInterval
phase-pending = pending
phase-pending-hint = отложенный I/O
phase-idle = idle / prepare
phase-idle-hint = служебная
phase-poll = poll
phase-poll-hint = файлы и сокеты
phase-check = check
phase-check-hint = setImmediate
phase-close = close
phase-close-hint = события close

rendering = Рендеринг
rendering-frame = кадр { $frame }
rendering-unwanted = кадр не запрошен
rendering-requested = кадр через { $ms } мс
rendering-due = пора делать кадр
rendering-now = готовит кадр
rendering-forced = принудительный layout
rendering-skipping = { $count ->
    [one] пропущен { $count } кадр
    [few] пропущено { $count } кадра
    [many] пропущено { $count } кадров
   *[other] пропущено { $count } кадра
}: поток занят
rendering-unchanged = рисовать нечего

screen = Экран
screen-hint = последний кадр
screen-blank = ещё ничего не отрисовано
screen-click-hint = Щёлкните элемент, чтобы добавить настоящий клик в этот момент.
screen-enlarge = Увеличить экран
screen-dom = DOM
screen-dom-hint = сейчас
screen-dom-same = как на экране
screen-dom-unpainted = не отрисовано
screen-dom-more = и ещё { $count }

kind-press = нажатие
kind-click = клик
kind-loading = загрузка
kind-mutations = MutationObserver
kind-resizes = ResizeObserver
kind-intersections = IntersectionObserver
kind-dom-write = запись в DOM
kind-forced-layout = принуд. layout
what-loading = завершить загрузку
mention-loading = конец загрузки
by-dom-observer = наблюдатель
page-script-starts = Начинает выполняться скрипт страницы { $job }.
invoked-resizes = Расчёт макета дал новый размер, поэтому до отрисовки этого <frame>кадра</frame> браузер вызывает { $job } из ResizeObserver.
added-mutations = Изменение ставит в очередь одну <micro>микрозадачу</micro> для наблюдателей за DOM, таких как { $job }. Следующие изменения до её запуска лишь добавляют записи.
added-intersections = Элемент пересёк порог, и браузер ставит в очередь <task>задачу</task>, чтобы вызвать { $job } из IntersectionObserver. Она выполнится после этого <frame>кадра</frame>.
added-input = Пользователь собирается кликнуть по { $job }.
moved-input = Пользователь кликнул по { $job }. Нажатие и отпускание — две отдельные <task>задачи</task>, а настоящий ввод важнее любой другой задачи.
moved-frame-input = Этот <frame>кадр</frame> отвечает на клик, поэтому Chromium ставит его впереди обычных <task>задач</task>.
action-press = браузер отправляет pointerdown и mousedown в { $job }
action-release = браузер отправляет pointerup, mouseup и click в { $job }
slept-input = Потоку нечего выполнять, и он простаивает <sync>{ $ms } мс</sync>, пока пользователь не кликнет по { $job }.
dom-changed-text = В DOM у { $target } теперь текст { $text }. Экран не изменится до <frame>отрисовки</frame>.
dom-changed-content = В DOM изменилось содержимое { $target }. Экран не изменится до <frame>отрисовки</frame>.
dom-changed-part = В DOM у { $target } новое значение { $part }. Экран не изменится до <frame>отрисовки</frame>.
forced-layout = Для { $text } нужны размеры, а они устарели, поэтому браузер <frame>принудительно пересчитывает макет</frame> прямо внутри скрипта. Он ничего не рисует.
frames-skipped = Когда дисплей обновлялся, поток был занят, поэтому { $count ->
    [one] пропущен <bad>{ $count } кадр</bad>
    [few] пропущено <bad>{ $count } кадра</bad>
    [many] пропущено <bad>{ $count } кадров</bad>
   *[other] пропущено <bad>{ $count } кадра</bad>
}.
tasks-held = Клик ждёт своего <frame>кадра</frame>, поэтому Chromium придерживает <task>задачи</task> в очереди, пока кадр не будет готов.
painted-nothing = <frame>Кадр { $frame }</frame> заканчивается. На странице ничего не изменилось, и рисовать нечего.
render-events = events
render-frames = rAF
render-style = style
render-layout = layout
render-observers = observers
render-paint = paint

service = Метрики
service-latency = Время ответа
service-requests = { $count } { $count ->
    [one] запрос
    [few] запроса
    [many] запросов
   *[other] запроса
}{ $unanswered ->
    [0] , по времени прихода
   *[other] {" "}и ещё { $unanswered } без ответа
}
service-request = Запрос { $number }, GET { $text }: { $ms } мс. Щёлкните, чтобы увидеть, что его задержало.
service-slow = { $count } { $count ->
    [one] запрос
    [few] запроса
    [many] запросов
   *[other] запроса
} дольше { $ms } мс
service-no-traffic = Ни один запрос из трафика не получил ответа.
service-delay = Монитор задержки цикла
service-samples = { $count } { $count ->
    [one] замер
    [few] замера
    [many] замеров
   *[other] замера
}, по задержке
service-no-monitor = Замеры появятся, когда будет включён monitorEventLoopDelay().
service-p50 = p50
service-p99 = p99
service-max = max
service-unit = мс
service-utilization = Загрузка цикла
service-percent = { $value }%
service-slowest = Что задержало самый долгий?
service-pin = Закрепить
service-unpin = Открепить
service-pinned = закреплено

kind-script = скрипт
kind-module = модуль
kind-then = then
kind-catch = catch
kind-finally = finally
kind-await = await
kind-microtask = микрозадача
kind-engine = шаг движка
kind-next-tick = nextTick
kind-timer = таймер { $ms } мс
kind-timer-raised = таймер { $asked } → { $ms } мс
kind-interval = интервал { $ms } мс
kind-interval-raised = интервал { $asked } → { $ms } мс
kind-immediate = immediate
kind-message = сообщение
kind-io = I/O
kind-animation-frame = rAF
kind-rendering = кадр
kind-rejection-report = отчёт
kind-listener = обработчик
kind-server = сервер
kind-socket = сокет
kind-port = порт
kind-worker = воркер
kind-close = close
kind-request = запрос { $number }
kind-call = вызов
kind-anonymous = анонимная
kind-resumed = после паузы
kind-api = вызов API
kind-log = вывод

what-top-level = код верхнего уровня
what-rendering = обновить экран
what-rejection-report = необработанные отклонения
what-handle = дескриптор
what-callback = колбэк
what-adopt = связать промисы
what-settle = перенять результат
what-pass-through = передать результат
what-combinator = учесть один вход
what-after-finally = вернуть результат
what-async-iteration = шаг async-перебора
what-import = шаг загрузки модуля
what-internal = встроенный шаг

wait-promise = ждёт промиса
wait-handle = открыт
wait-thread = ждёт потока
wait-port = ждёт в порту
wait-left = ещё { $ms } мс
wait-finished = готово
wait-due = пора
wait-late = опоздание { $ms } мс

threads = Потоки
thread-main = Главный поток
thread-busy = работает
thread-queued = { $count } в очереди
worker-started = Воркер { $text } запускается в <sync>отдельном потоке</sync>, со своим стеком, очередями и циклом.
worker-ended = Воркер { $text } <sync>закончил работу</sync>, и его потока больше нет.
worker-terminated = Воркер { $text } <bad>принудительно остановлен</bad>. Всё, что он выполнял или держал в очередях, отброшено.
