variables = Переменные
promises = Промисы
sight-awaited = Код выполняется заново, чтобы заглянуть в этот шаг…
sight-never = На этом шаге смотреть не на что.
sight-changed = изменено
sight-more = не показано ещё { $count }
suspended = на паузе
suspended-at = на паузе, стр. { $line }

heap = Куча
heap-number = #{ $number }
variables-empty = Код ещё не выполнялся.
variables-none = нет переменных
variables-unreadable = здесь не прочитать
variables-leaving = покидает стек
variables-block = блок
variables-block-at = блок, стр. { $line }
variables-closure = замыкание
variables-closure-of = замыкание { $call }
variables-uninitialised = до инициализации
variables-uninitialised-hint = Во временной мёртвой зоне: чтение сейчас бросило бы ReferenceError.
variables-accessor = геттер
variables-accessor-hint = Свойство-аксессор. При просмотре оно не вызывается.
variables-more-frames = { $count ->
    [one] Не показан ещё { $count } вызов
    [few] Не показаны ещё { $count } вызова
    [many] Не показаны ещё { $count } вызовов
   *[other] Не показаны ещё { $count } вызова
}.
variables-more-objects = Куча слишком велика, чтобы показать её целиком. Объекты, выделенные курсивом, не раскрыты.

promises-empty = В коде пока нет промисов.
promises-more = { $count ->
    [one] Не показан ещё { $count } промис
    [few] Не показаны ещё { $count } промиса
    [many] Не показаны ещё { $count } промисов
   *[other] Не показаны ещё { $count } промиса
}.
promise-unnamed = промис
promise-pending = ожидает
promise-fulfilled = выполнен
promise-rejected = отклонён
promise-waiters = Его ждут
promise-waiter-queued = в очереди
suspended-functions = На паузе
suspended-awaits = ждёт { $promise }
suspended-queued = в очереди на продолжение
suspended-more = На паузе ещё { $count } { $count ->
    [one] функция
    [few] функции
    [many] функций
   *[other] функции
}.
