stage = Цикл подій
stack = Стек викликів
pool = Пул потоків
pool-hint = працює поруч із циклом, по завданню на потік
pool-thread = потік { $number }
pool-queue = Завдання, що чекають на потік
pool-load = зайнято { $busy } з { $threads }{ $queued ->
    [0] {""}
   *[other] , у черзі { $queued }
}
waiting = Чекають
alive = Що тримає процес
alive-nothing = нічого
waiting-hint = ще не в черзі

lane-next-tick = nextTick
lane-next-tick-hint = усі, після кожного колбека
lane-microtasks = Мікрозадачі
lane-microtasks-hint = усі, щойно спорожніє стек
lane-microtasks-hint-node = усі, після кожного колбека
lane-tasks = Задачі
lane-tasks-hint = макрозадачі, по одній за ітерацію
lane-frames = Кадри анімації
lane-frames-hint = раз на кадр, перед малюванням
lane-draining = Порожніє
lane-running = Працює
lane-current-phase = Поточна фаза
lane-sleeps = Спить { $ms } мс, чекає: { $kind }

phases = Фази циклу
phases-hint = задачі, або макрозадачі
phases-stopped = не працює
phases-first-pass = до ітерації 1
phases-turn = Ітерація { $turn }
phase-timers = timers
phase-timers-hint = setTimeout, setInterval
phase-pending = pending
phase-pending-hint = відкладений I/O
phase-idle = idle / prepare
phase-idle-hint = внутрішня
phase-poll = poll
phase-poll-hint = файли й сокети
phase-check = check
phase-check-hint = setImmediate
phase-close = close
phase-close-hint = події close

rendering = Рендеринг
rendering-frame = кадр { $frame }
rendering-unwanted = кадр не замовлено
rendering-requested = кадр через { $ms } мс
rendering-due = час для кадру
rendering-now = готує кадр
rendering-forced = примусовий layout
rendering-skipping = пропущено { $count } { $count ->
    [one] кадр
    [few] кадри
    [many] кадрів
   *[other] кадру
}: потік зайнятий
rendering-unchanged = нема що малювати

screen = Екран
screen-hint = останній кадр
screen-blank = ще не намальовано
screen-click-hint = Клікніть елемент, щоб додати справжній клік у цю мить.
screen-enlarge = Збільшити екран
screen-dom = DOM
screen-dom-hint = зараз
screen-dom-same = як на екрані
screen-dom-unpainted = не намальовано
screen-dom-more = і ще { $count }

kind-press = натискання
kind-click = клік
kind-loading = завантаження
kind-mutations = MutationObserver
kind-resizes = ResizeObserver
kind-intersections = IntersectionObserver
kind-dom-write = запис у DOM
kind-forced-layout = примусовий layout
what-loading = завершити сторінку
mention-loading = кінець завантаження
by-dom-observer = спостерігач
page-script-starts = Починає виконуватися скрипт сторінки { $job }.
invoked-resizes = Компонування дало новий розмір, тому перед малюванням цього <frame>кадру</frame> браузер викликає { $job } для ResizeObserver.
added-mutations = Зміна ставить у чергу одну <micro>мікрозадачу</micro> для спостерігачів за змінами, як-от { $job }. Доки вона не виконається, нові зміни лише додають записи.
added-intersections = Елемент перетнув поріг, тому браузер ставить у чергу <task>задачу</task>, що викличе { $job } для IntersectionObserver. Вона виконається після цього <frame>кадру</frame>.
added-input = Користувач збирається клікнути { $job }.
moved-input = Користувач клікнув { $job }. Натискання й відпускання — окремі <task>задачі</task>, а справжнє введення має пріоритет над усіма іншими.
moved-frame-input = Цей <frame>кадр</frame> відповідає на клік, тому Chromium ставить його попереду звичайних <task>задач</task>.
action-press = браузер надсилає pointerdown і mousedown на { $job }
action-release = браузер надсилає pointerup, mouseup і click на { $job }
slept-input = Цьому потоку нема чого виконувати, тож він простоює <sync>{ $ms } мс</sync>, доки користувач не клікне { $job }.
dom-changed-text = У DOM { $target } тепер містить { $text }. Екран не зміниться, доки браузер не <frame>намалює кадр</frame>.
dom-changed-content = У DOM змінився вміст { $target }. Екран не зміниться, доки браузер не <frame>намалює кадр</frame>.
dom-changed-part = У DOM { $target } має нове значення { $part }. Екран не зміниться, доки браузер не <frame>намалює кадр</frame>.
forced-layout = { $text } потребує розмірів, а вони застаріли, тож браузер мусить зробити <frame>примусовий layout</frame> просто зараз, посеред скрипту. Він нічого не малює.
frames-skipped = Потік був зайнятий, коли оновлювався дисплей, тому пропущено <bad>{ $count } { $count ->
    [one] кадр
    [few] кадри
    [many] кадрів
   *[other] кадру
}</bad>.
tasks-held = Клік чекає на свій <frame>кадр</frame>, тому Chromium притримує <task>задачі</task> в черзі, доки кадр не буде готовий.
painted-nothing = <frame>Кадр { $frame }</frame> завершується. На сторінці нічого не змінилося, тож малювати нема чого.
render-events = events
render-frames = rAF
render-style = style
render-layout = layout
render-observers = observers
render-paint = paint

service = Метрики
service-latency = Затримка запитів
service-requests = { $count } { $count ->
    [one] запит
    [few] запити
    [many] запитів
   *[other] запиту
}{ $unanswered ->
    [0] , за часом надходження
   *[other] , і ще { $unanswered } без відповіді
}
service-request = Запит { $number }, GET { $text }: { $ms } мс. Клікніть, щоб побачити, що його затримало.
service-slow = { $count } { $count ->
    [one] запит тривав
    [few] запити тривали
    [many] запитів тривали
   *[other] запиту тривало
} понад { $ms } мс
service-no-traffic = Жоден запит із трафіку не отримав відповіді.
service-delay = Монітор затримки циклу
service-samples = { $count } { $count ->
    [one] вимір
    [few] виміри
    [many] вимірів
   *[other] виміру
}, за затримкою
service-no-monitor = Виміри з’являться тут, коли буде ввімкнено monitorEventLoopDelay().
service-p50 = p50
service-p99 = p99
service-max = max
service-unit = мс
service-utilization = Зайнятість циклу
service-percent = { $value }%
service-slowest = Що затримало найповільніший?
service-pin = Закріпити запуск
service-unpin = Відкріпити
service-pinned = закріплено

kind-script = скрипт
kind-module = модуль
kind-then = then
kind-catch = catch
kind-finally = finally
kind-await = await
kind-microtask = мікрозадача
kind-engine = рушій
kind-next-tick = nextTick
kind-timer = таймер { $ms } мс
kind-timer-raised = таймер { $asked } → { $ms } мс
kind-interval = інтервал { $ms } мс
kind-interval-raised = інтервал { $asked } → { $ms } мс
kind-immediate = immediate
kind-message = повідомлення
kind-io = I/O
kind-animation-frame = rAF
kind-rendering = кадр
kind-rejection-report = звіт
kind-listener = обробник
kind-server = сервер
kind-socket = сокет
kind-port = порт
kind-worker = воркер
kind-close = close
kind-request = запит { $number }
kind-call = виклик
kind-anonymous = анонімна
kind-resumed = після паузи
kind-api = виклик API
kind-log = вивід

what-top-level = верхній рівень
what-rendering = оновити екран
what-rejection-report = необроблені відхилення
what-handle = дескриптор
what-callback = колбек
what-adopt = прив’язати проміс
what-settle = копія результату
what-pass-through = передати результат
what-combinator = врахувати один вхід
what-after-finally = відновити результат
what-async-iteration = крок async-ітерації
what-import = крок імпорту модуля
what-internal = вбудований крок

wait-promise = чекає на проміс
wait-handle = відкрито
wait-thread = чекає на потік
wait-port = чекає в порту
wait-left = ще { $ms } мс
wait-finished = готово
wait-due = вже час
wait-late = { $ms } мс запізнення

threads = Потоки
thread-main = Головний потік
thread-busy = працює
thread-queued = { $count } у черзі
worker-started = Воркер { $text } стартує у <sync>власному потоці</sync>, зі своїм стеком, чергами й циклом.
worker-ended = Воркер { $text } <sync>завершив роботу</sync>, і його потоку більше немає.
worker-terminated = Воркер { $text } <bad>примусово зупинено</bad>. Усе, що він виконував чи мав у чергах, відкинуто.
