party-browser = браузер
party-node = Node
party-script = классический скрипт
party-common-js = CommonJS
party-module = ES-модуль
party-first = первый запуск
party-second = второй запуск

finding-summary-same = { $count ->
    [0] Вывода нет с обеих сторон
    [1] Та же строка
    [one] Та же { $count } строка, тот же порядок
    [few] Те же { $count } строки, тот же порядок
    [many] Те же { $count } строк, тот же порядок
   *[other] Те же { $count } строки, тот же порядок
}
finding-summary-reordered = { $count ->
    [one] Та же { $count } строка
    [few] Те же { $count } строки
    [many] Те же { $count } строк
   *[other] Те же { $count } строки
}, другой порядок
finding-summary-different = Разный вывод
finding-none = { $count ->
    [0] Ни одна сторона ничего не выводит.
    [1] Обе стороны выводят одну и ту же строку.
    [one] Обе стороны выводят одно и то же: { $count } строку в том же порядке.
    [few] Обе стороны выводят одни и те же { $count } строки в том же порядке.
    [many] Обе стороны выводят одни и те же { $count } строк в том же порядке.
   *[other] Обе стороны выводят одни и те же { $count } строки в том же порядке.
}
finding-both-log = Здесь { $side } выводит { $own }, а { $other } — { $theirs }.
finding-one-logs = Здесь { $side } выводит { $own }, а { $other } больше ничего не выводит.

finding-race = Здесь { $side } допускает <sync>гонку</sync>: в ней участвуют { $first } и { $second }, а исход решает реальное время. Поэтому { $own } и { $theirs } могут идти в любом порядке.
finding-zero-raised = Node превращает задержку <task>0 мс</task> в <task>1 мс</task>, поэтому { $theirs } теряет фору, с которой в браузере опережает { $own }.
finding-nesting-clamp = В браузере глубоко <task>вложенные таймеры</task> ждут не меньше <task>4 мс</task>, а в Node — нет, поэтому в браузере { $theirs } пропускает вперёд { $own }.
finding-timer-lists = Node ведёт свой <task>список таймеров</task> для каждой задержки и выполняет все готовые в одном списке, прежде чем перейти к следующему. Поэтому { $own } обгоняет { $theirs }, чей срок настал раньше.
finding-overdue-timer = Браузер ставит <task>таймер на 0 мс</task> в очередь сразу, а просроченный замечает только между задачами, поэтому { $own } обгоняет { $theirs }. Node же смотрит на их сроки.
finding-module-microtasks = Node выполняет ES-модуль внутри <micro>микрозадачи</micro>, поэтому там сначала пустеет очередь микрозадач и { $own } обгоняет { $theirs }. А { $other } начинает с очереди <tick>nextTick</tick>.
finding-port-phase = Браузер держит <task>сообщения</task> и <task>таймеры</task> в одной очереди, в порядке поступления. Node обслуживает их в разных фазах, <io>poll</io> и <task>timers</task>, и здесь раньше доходит до той, где ждёт { $own }.
finding-port-batch = Node обслуживает один <task>порт</task>, пока тот не опустеет, и лишь потом следующий. Браузер ставит <task>сообщения</task> порта в очередь по одному, поэтому { $theirs } обгоняет { $own }.
finding-listener-checkpoint = Здесь { $side } освобождает стек между двумя <task>обработчиками</task>, поэтому там выполняются <micro>микрозадачи</micro> и успевает { $own }. А { $other } заставляет их ждать, и раньше идёт { $theirs }.
finding-rejection-timing = Node ищет <bad>необработанные отклонения</bad>, как только закончатся микрозадачи. Браузер ставит для этого в очередь <task>задачу</task>, поэтому { $theirs } успевает раньше.
finding-rules = Здесь { $side } ставит вперёд { $own }, потому что { $rule }. А { $other } — { $theirs }, потому что { $rival }.
finding-earlier = Ещё до этой строки два колбэка выполнились в разном порядке. { $reason }
finding-other-answer = Запуски расходятся из-за <sync>гонки</sync> на шаге { $step }. Её исход решает реальное время, поэтому возможны оба вывода.

finding-syntax = Здесь { $side } видит в коде <bad>синтаксическую ошибку</bad>, поэтому ничего не выполняет: { $error }.
finding-missing = Здесь { $side } не знает { $name } и получает { $error }. { $advice }
finding-counterpart = Ближайший аналог — { $text }.
finding-no-page = Страницы там нет, поэтому нет и аналога.
finding-no-counterpart = Loopscope не знает аналога.
finding-timer-method = Идентификатор <task>таймера</task> в браузере — просто число, а в Node — объект с методами, поэтому только браузер получает { $error }.
finding-strict = ES-модуль всегда работает в <sync>строгом режиме</sync>, поэтому получает { $error } там, где { $other } идёт дальше.
finding-fatal-exception = <bad>Неперехваченное исключение</bad> завершает процесс Node. Браузер лишь сообщает о нём, и его цикл продолжает работу.
finding-fatal-rejection = <bad>Необработанное отклонение</bad> завершает процесс Node, как только закончатся микрозадачи. Браузер лишь сообщает о нём позже, в отдельной задаче, и его цикл продолжает работу.
finding-throws = Только { $side } выдаёт { $error }.
finding-ended = Здесь { $side } так и не успевает вывести { $theirs }. { $ending }
finding-unrefed = Из-за <sync>unref</sync> { $side } не ждёт { $job }: процесс завершается, так и не выведя { $theirs }.
finding-click = { $own } появляется из-за <task>клика</task> в сценарии, а в Node нет страницы, по которой можно кликнуть.
finding-request = { $own } появляется из-за <io>запроса</io> из трафика сценария, а его получает только сервер на Node.

finding-timer-id = При создании <task>таймера</task> браузер возвращает просто число, а Node — объект Timeout.
finding-stack-trace = Различаются только <sync>трассировки стека</sync>: у каждой стороны свои имена файлов и вызовы.
finding-this = Вывод этой строки зависит от <sync>this верхнего уровня</sync>, а это { $own } и { $theirs }.
finding-this-module = { $text } в ES-модуле
finding-this-script = { $text } в классическом скрипте браузера
finding-this-common-js = { $text } в CommonJS
finding-probed = Код проверяет, есть ли { $name }, а { $side } этого не предоставляет.
finding-same-call = Вызов в строке { $line } получает разные значения: { $side } выводит { $own }, а { $other } — { $theirs }.

finding-only-here = Начиная с этого места { $own } выводит только { $side }. В трассах не видно правила цикла событий, которое бы это объясняло.
finding-other-code = Здесь два фрагмента выводят разное. В трассах не видно правила цикла событий, которое бы это объясняло.
finding-unexplained = Здесь один и тот же код идёт разными путями. В трассах не видно правила цикла событий, которое бы это объясняло.
