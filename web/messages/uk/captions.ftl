loading = Запускаємо рушій…
awaited-run = Виконуємо новий код…
began-browser = Усе готово до запуску в <sync>браузері</sync>. Увімкніть відтворення або зробіть крок уперед, щоб побачити цикл подій у дії.
began-node = Усе готово до запуску в <sync>Node</sync>. Увімкніть відтворення або зробіть крок уперед, щоб побачити цикл подій у дії.
script-starts = <sync>Скрипт</sync> потрапляє в стек викликів. Доки він там, ніщо заплановане ним не виконається.
script-starts-worker = <sync>Скрипт</sync> воркера потрапляє у власний стек викликів воркера. Головний потік на нього не чекає.
module-starts = <sync>Модуль</sync> потрапляє в стек викликів. Ніщо заплановане ним не виконається, доки він не завершиться або не дійде до <micro>await</micro>.
module-starts-node = <sync>Модуль</sync> стартує всередині мікрозадачі. Тому тут його <micro>мікрозадачі</micro> випередять його колбеки <tick>nextTick</tick>.
invoked = Середовище викликає { $job } напряму, без жодної черги.
invoked-in-task = Середовище викликає { $job } у межах поточного завдання, без окремої черги.
top-level-left = Код верхнього рівня залишив стек. Тепер стек <sync>порожній</sync>, і може початися запланована робота.
top-level-left-nothing = Код верхнього рівня залишив стек. Після нього ніщо не чекає ні в чергах, ні поза ними.

added-reaction-queued = Проміс уже завершився, тому { $job } одразу стає в чергу <micro>мікрозадач</micro>, але все одно чекає, доки спорожніє стек.
added-reaction-waiting = Проміс іще не завершився, тому { $job } чекає на нього поза чергами.
added-await-queued = <micro>await</micro> призупиняє { $job }, хоча чекати нема на що. Решта коду стає в чергу як <micro>мікрозадача</micro>.
added-await-waiting = <micro>await</micro> знімає { $job } зі стека. Решта коду чекає поза чергами, доки завершиться проміс.
added-microtask = { $job } одразу стає в кінець черги <micro>мікрозадач</micro> — тієї самої, куди йдуть колбеки промісів.
added-engine-queued = Рушій ставить у чергу <micro>приховану мікрозадачу</micro>, щоб { $purpose }.
added-engine-waiting = <micro>Приховане завдання</micro> чекає на завершення проміса. Воно потрібне, щоб { $purpose }.
added-tick = { $job } стає в чергу <tick>nextTick</tick>, яку Node спорожнює, перш ніж цикл піде далі.
added-tick-in-microtask = { $job } стає в чергу <tick>nextTick</tick>. Цей код виконується в мікрозадачі, тому спершу спорожніє черга <micro>мікрозадач</micro>.
added-timer-queued = <task>Таймер на 0 мс</task> не чекає, тому { $job } одразу стає в чергу <task>задач</task>. Але стек і всі мікрозадачі йдуть раніше.
added-timer = Стартує <task>таймер на { $ms } мс</task>: { $job } чекає поза чергами, а код іде далі.
added-timer-floor = У Node немає таймерів, коротших за <task>1 мс</task>, тому { $job } чекає наступної мілісекунди на годиннику.
added-timer-clamped = Так глибоко вкладені таймери мусять чекати, тому браузер відкладає { $job } не на { $asked } мс, а на <task>{ $ms } мс</task>.
added-interval-again = <task>Інтервал</task> знову планує { $job }. Node відлічує { $ms } мс від початку спрацювання, яке щойно відбулося.
added-immediate = { $job } стає в чергу фази <task>check</task>, яка в кожній ітерації циклу йде після <io>poll</io>.
added-message-queued = <task>Повідомлення</task> ніколи не обробляється у виклику, що його надсилає: { $job } стає в чергу <task>задач</task> отримувача.
added-message-waiting = { $job } уже на місці й чекає, доки цикл обслужить його порт.
added-io = Node передає { $job } <io>пулу потоків</io>. Робота йде поза цим потоком, тож JavaScript тим часом вільний.
added-animation-frame = { $job } відкладається до наступного <frame>кадру</frame> й виконається просто перед малюванням.
added-rendering = Сторінці потрібен рендеринг, тому браузер замовляє в дисплея <frame>кадр</frame>.
added-rejection-report = Проміс <bad>відхилено</bad>, а обробника немає, тому браузер ставить у чергу <task>задачу</task>, щоб повідомити про це. Доти обробник іще можна додати.
added-module = Node виконує ES-<sync>модуль</sync> із завдання проміса, тому його тіло стає в чергу як <micro>мікрозадача</micro>.
added-handle = Node відкриває { $job }. Відкритий <io>дескриптор</io> не дає циклу завершитися, якщо не викликати unref().
added-io-waiting = Тепер Node чекає на { $job }. Готовий ввід-вивід шукає лише фаза <io>poll</io>.
added-close = Дескриптор зникає не одразу: { $job } стає в чергу фази <io>close</io>.
added-deferred = Система вже виконала роботу, але Node відкладає { $job } до фази <io>pending</io>.
added-job = Середовище планує { $job }.

purpose-adopt = викликати «then» внутрішнього проміса чи thenable і так прив’язати до нього зовнішній проміс
purpose-settle = скопіювати результат внутрішнього проміса в прив’язаний до нього
purpose-pass-through = передати результат далі ланцюжком, повз ланку без потрібного обробника
purpose-combinator = врахувати один вхідний результат у Promise.all, race, any чи allSettled
purpose-after-finally = відновити початковий результат після колбека «finally»
purpose-async-iteration = завершити await, який асинхронна ітерація робить сама
purpose-import = просунути модуль іще на крок
purpose-internal = виконати крок усередині вбудованої функції

moved-fulfilled = { $others ->
    [0] Очікуваний проміс <micro>виконано</micro>, тому { $job } стає в чергу <micro>мікрозадач</micro>.
   *[other] Те, на що вони чекали, <micro>виконано</micro>, тому { $job } і ще { $others } стають у чергу <micro>мікрозадач</micro>.
}
moved-rejected = { $others ->
    [0] Очікуваний проміс <bad>відхилено</bad>, тому { $job } стає в чергу <micro>мікрозадач</micro>.
   *[other] Те, на що вони чекали, <bad>відхилено</bad>, тому { $job } і ще { $others } стають у чергу <micro>мікрозадач</micro>.
}
moved-timer-browser = { $others ->
    [0] Між задачами браузер бачить, що час <task>таймера</task> настав, тому { $job } стає в кінець черги <task>задач</task>.
   *[other] Між задачами браузер знаходить { $count } <task>{ $count ->
        [one] таймер
        [few] таймери
        [many] таймерів
       *[other] таймера
    }</task>, чий час настав, тому { $job } і ще { $others } стають у чергу <task>задач</task>.
}
moved-timer-node = { $others ->
    [0] У фазі <task>timers</task> Node дивиться на годинник і бачить, що час виконати { $job }.
   *[other] У фазі <task>timers</task> Node дивиться на годинник і бачить, що час виконати { $job } і ще { $others }.
}
moved-refreshed = <task>Таймер</task> перезапущено, тому { $job } починає чекати спочатку.
moved-pool = { $others ->
    [0] Пул потоків завершив { $job }, і фаза <io>poll</io> забирає результат.
   *[other] Пул потоків завершив { $job } і ще { $others }, а фаза <io>poll</io> забирає результати.
}
moved-io = { $others ->
    [0] Фаза <io>poll</io> бачить, що вже можна обробити { $job }.
   *[other] Фаза <io>poll</io> бачить, що вже можна обробити { $job } і ще { $others }.
}
moved-port-browser = Запущений порт ставить у чергу по одному <task>повідомленню</task>, тому { $job } лише тепер стає в кінець черги <task>задач</task>.
moved-port-node = { $others ->
    [0] Фаза <io>poll</io> обслуговує порт і знаходить у ньому { $job }.
   *[other] Фаза <io>poll</io> обслуговує порт і знаходить у ньому { $job } і ще { $others }.
}
moved-frame = Дисплей готовий до <frame>кадру</frame>. Рендеринг — теж задача, тому він стає в чергу <task>задач</task>.
moved-frame-overdue = <frame>Кадру</frame> не було щонайменше 100 мс, тому Chromium ставить цей попереду звичайних <task>задач</task>.
refed = Після ref() { $job } не дає процесу завершитися.
unrefed = Після unref() { $job } більше не тримає процес.
request-arrived = Node береться за <io>запит { $number }</io>, який чекав <sync>{ $ms } мс</sync>.
request-answered = На <io>запит { $number }</io> надіслано відповідь зі статусом { $status }.
request-dropped = З’єднання <io>запиту { $number }</io> закривається <bad>без відповіді</bad>.
handle-closed = { $job } закривається, тож цикл на нього більше не чекає.
cancelled = { $job } скасовується, не дочекавшись черги, і зникає без виконання.

started-stack-emptied = У стеку не лишилося JavaScript, тому <micro>мікрозадачі</micro> йдуть раніше за будь-яку задачу: { $action }.
started-microtasks-drain = Черга <micro>мікрозадач</micro> працює, доки не спорожніє: { $action }.
started-ticks-first = Стек порожній, і Node обслуговує чергу <tick>nextTick</tick> раніше за <micro>мікрозадачі</micro>: { $action }.
started-ticks-drain = Черга <tick>nextTick</tick> працює, доки не спорожніє: { $action }.
started-ticks-done = Черга <tick>nextTick</tick> порожня, тож далі йдуть <micro>мікрозадачі</micro>: { $action }.
started-microtasks-done = <micro>Мікрозадачі</micro> скінчилися, тож Node береться за колбеки <tick>nextTick</tick>, що мусили чекати: { $action }.
started-oldest-task = Стек і черга мікрозадач порожні, тому цикл бере найстарішу <task>задачу</task>: { $action }.
started-higher-priority = Ця <task>задача</task> має вищий пріоритет, ніж старіша, тому цикл бере її першою: { $action }.
started-frame-callback = Перед малюванням браузер викликає вже замовлені <frame>колбеки кадру</frame>: { $action }.
started-in-phase = { $turn ->
    [0] Перед першою ітерацією
   *[other] В ітерації { $turn }
} цикл бере наступний колбек фази <task>{ $phase }</task>: { $action }.
started-in-io-phase = { $turn ->
    [0] Перед першою ітерацією
   *[other] В ітерації { $turn }
} цикл бере наступний колбек фази <io>{ $phase }</io>: { $action }.

action-runs = виконується { $job }
action-beats = виконується { $job }, а наступне спрацювання вже заплановано
action-resumes = { $job } продовжує роботу після await
action-engine = виконується приховане завдання, щоб { $purpose }
action-io = Node обробляє { $job }
action-pool = Node приймає результат, який дає { $job }
action-message = доставляється { $job }
action-close = Node завершує { $job }
action-rendering = браузер починає <frame>кадр</frame>
action-rejection-report = браузер шукає досі не оброблені відхилення

mention-hidden = приховане завдання
mention-await = код верхнього рівня
mention-frame = <frame>кадр</frame>
mention-report = звіт про відхилення
mention-logger = функція з виводом { $text }
mention-handle = дескриптор
mention-server = сервер на { $text }
mention-socket = сокет { $text }
mention-port = порт повідомлень
mention-worker = воркер { $text }
mention-socket-event = { $text } на сокеті
mention-closing = закриття { $text }
mention-message = повідомлення { $text }
mention-step = внутрішній крок Node { $text }
mention-line = колбек із рядка { $line }
mention-callback = колбек
mention-function = анонімна функція

entered = { $call } потрапляє на вершину стека. Код, що зробив виклик, чекає на повернення або паузу.
entered-by-host = Виклик робить саме середовище: { $call } потрапляє в стек.
resumed = { $call } знову в стеку й продовжує з місця паузи.
returned = { $call } завершується й залишає стек, тож код, що зробив виклик, іде далі.
returned-value = { $call } повертає { $text } і залишає стек, тож код, що зробив виклик, іде далі.
threw = { $others ->
    [0] Через <bad>виняток</bad> { $call } залишає стек, не дійшовши до кінця.
   *[other] Через <bad>виняток</bad> { $call } і ще { $others } { $others ->
        [one] виклик
        [few] виклики
        [many] викликів
       *[other] виклику
    } нижче обриваються й залишають стек.
}
awaited = { $call } стає на паузу на <micro>await</micro> і залишає стек.
yielded = { $call } стає на паузу на <sync>yield</sync> і залишає стек, запам’ятавши місце до наступного звернення.
left = { $call } залишає стек.
overflowed = Стек повний: у ньому { $depth } { $depth ->
    [one] виклик
    [few] виклики
    [many] викликів
   *[other] виклику
}, тож наступний кидає <bad>RangeError</bad>.
worked = Цей код займав потік <bad>{ $ms } мс</bad>. Жоден інший JavaScript тим часом не міг виконуватися.
worked-one-thread = Цей код займав свій потік <bad>{ $ms } мс</bad>. Тим часом могли працювати лише інші потоки.
folded = { $jobs ->
    [0] { $calls ->
        [0] Тут пропущено повтори. Усі вони виконалися, але покроково не показані.
        [one] Тут виконується <sync>ще { $calls } такий виклик</sync>, без покрокового показу.
        [few] Тут виконуються <sync>ще { $calls } такі виклики</sync>, без покрокового показу.
        [many] Тут виконується <sync>ще { $calls } таких викликів</sync>, без покрокового показу.
       *[other] Тут виконується <sync>ще { $calls } такого виклику</sync>, без покрокового показу.
    }
    [one] Тут виконується <sync>ще { $jobs } таке завдання</sync>, без покрокового показу.
    [few] Тут виконуються <sync>ще { $jobs } такі завдання</sync>, без покрокового показу.
    [many] Тут виконується <sync>ще { $jobs } таких завдань</sync>, без покрокового показу.
   *[other] Тут виконується <sync>ще { $jobs } такого завдання</sync>, без покрокового показу.
}

logged = Тут { $source } виводить { $text }. Вивід синхронний, тому з’являється одразу.
logged-ahead = Тут { $source } виводить { $text }, а { $job } усе ще чекає в черзі.
logged-blank = порожній рядок
logged-by-host = Середовище саме пише в консоль { $text }.
uncaught-browser = <bad>Виняток</bad> ніхто не перехопив, тому браузер повідомляє про нього. Цикл працює далі.
uncaught-node = <bad>Виняток</bad> ніхто не перехопив, тому Node повідомляє про нього.
unhandled = <bad>Відхилений проміс</bad> досі не має обробника, тому середовище повідомляє про нього.

by-top-level = <sync>код верхнього рівня</sync>
by-microtask = <micro>мікрозадача</micro>
by-tick = колбек <tick>nextTick</tick>
by-timer = колбек <task>таймера</task>
by-immediate = колбек <task>setImmediate</task>
by-message = обробник <task>повідомлення</task>
by-io = колбек <io>вводу-виводу</io>
by-frame = колбек <frame>кадру</frame>
by-listener = <task>обробник події</task>

loop-starts = Стек порожній, і Node запускає <sync>цикл подій</sync>: один раз перевіряє <task>таймери</task>, а далі обходить фази по колу.
loop-emptied = <sync>Цикл подій</sync> Node більше ніщо не тримає, тому він завершується.
painted = Браузер обчислює стилі й компонування та <frame>малює кадр { $frame }</frame>. Лише тепер екран наздоганяє DOM.
slept-browser = Цьому потоку нема чого виконувати, тож він простоює <sync>{ $ms } мс</sync>, до таймера, на який чекає { $job }.
slept-frame = Цьому потоку нема чого виконувати, тож він простоює <sync>{ $ms } мс</sync>, доки дисплей не буде готовий до <frame>кадру</frame>.
slept-node = Ніщо не готове, тому Node спить у фазі <io>poll</io> <sync>{ $ms } мс</sync>, доки не настане час виконати { $job }.
slept-io = Ніщо не готове, тому Node спить у фазі <io>poll</io> <sync>{ $ms } мс</sync>, доки не надійде { $job }.
slept-pool = Ніщо не готове, тому Node спить у фазі <io>poll</io> <sync>{ $ms } мс</sync>, доки пул потоків не завершить { $job }.

sampled = Монітор затримки циклу фіксує <sync>{ $ms } мс</sync> від свого попереднього спрацювання.

console-alert = alert
kind-network = мережа
kind-posted = { $priority }
kind-idle-callback = idle-колбек
kind-performance-report = спостерігачі
what-continuation = далі після yield()
what-performance-report = записи performance
wait-idle = чекає простою
mention-continuation = продовження
mention-performance-report = передавання записів performance

added-network-waiting = Браузер виконує { $job } <io>поза цим потоком</io>. Доки не надійдуть дані, у чергу нічого не стає, а код іде далі.
added-network-queued = Дані вже тут, але { $job } все одно потребує окремої <task>задачі</task>.
added-posted = { $job } стає в чергу <task>задач</task> із пріоритетом { $priority }: попереду всіх нижчих і позаду рівних.
added-posted-delayed = { $job } перечікує затримку поза чергами. Пріоритет почне діяти лише в черзі.
added-continuation = <task>scheduler.yield()</task> ставить у чергу продовження, яке йде попереду інших задач із пріоритетом { $priority }.
added-idle-callback = { $job } чекає на <task>період простою</task>, коли в циклу не буде інших задач.
added-performance-report = Для PerformanceObserver є новий запис, тому браузер ставить у чергу <task>задачу</task>, щоб передати його.
added-performance-report-waiting = PerformanceObserver отримає свої записи, коли <frame>кадр</frame> з’явиться на екрані.
moved-response = { $others ->
    [0] Дані <io>надійшли</io>, тому { $job } стає в чергу <task>задач</task>.
   *[other] Дані <io>надійшли</io>, тому { $job } і ще { $others } стають у чергу <task>задач</task>.
}
moved-delay-over = { $others ->
    [0] Очікування скінчилося, тому { $job } стає в чергу <task>задач</task>.
   *[other] Очікування скінчилося, тому { $job } і ще { $others } стають у чергу <task>задач</task>.
}
moved-reranked = Пріоритет змінився, тому { $job } займає нове місце в черзі <task>задач</task>, але зберігає свій вік.
moved-idle-period = { $others ->
    [0] Інших задач у черзі немає, тому починається <task>період простою</task>, і { $job } може виконатися.
   *[other] Інших задач у черзі немає, тому починається <task>період простою</task>, на який чекали { $job } і ще { $others }.
}
moved-idle-timed-out = Тайм-аут минув, тому { $job } більше не чекає простою й стає звичайною <task>задачею</task>.
action-network = браузер передає результат, який дає { $job }
action-continuation = проміс від scheduler.yield() стає виконаним
action-performance-report = браузер передає записи performance
slept-network = Цьому потоку нема чого виконувати, тож він простоює <sync>{ $ms } мс</sync>, доки не <io>надійдуть</io> дані, на які чекає { $job }.
slept-idle = Цей потік простоює <sync>{ $ms } мс</sync>: { $job } замовлено під час <task>періоду простою</task>, тож треба чекати наступного.
slept-delay = Цьому потоку нема чого виконувати, тож він простоює <sync>{ $ms } мс</sync>, доки не настане час виконати { $job }.
alerted = alert() показує { $text }. Справжній діалог блокує потік, доки його не закриють; тут він закривається одразу.
measured = Браузер записує, скільки це тривало.
by-posted = запланована <task>задача</task>
by-idle = колбек <task>простою</task>
by-observer = <task>спостерігач</task>
