variables = Змінні
promises = Проміси
sight-awaited = Виконуємо код іще раз, щоб зазирнути в цей крок…
sight-never = На цьому кроці нема куди зазирнути.
sight-changed = змінено
sight-more = не показано ще { $count }
suspended = на паузі
suspended-at = на паузі в р. { $line }

heap = Купа
heap-number = #{ $number }
variables-empty = Код іще не виконувався.
variables-none = змінних немає
variables-unreadable = тут не прочитати
variables-leaving = залишає стек
variables-block = блок
variables-block-at = блок у р. { $line }
variables-closure = замикання
variables-closure-of = замикання { $call }
variables-uninitialised = не ініціалізовано
variables-uninitialised-hint = У тимчасовій мертвій зоні: читання зараз кинуло б ReferenceError.
variables-accessor = гетер
variables-accessor-hint = Властивість-аксесор. Перегляд ніколи її не викликає.
variables-more-frames = Не показано ще { $count } { $count ->
    [one] фрейм
    [few] фрейми
    [many] фреймів
   *[other] фрейму
}.
variables-more-objects = Купа завелика, щоб показати її всю. Об’єкти, позначені курсивом, не розгорнуто.

promises-empty = У коді ще немає промісів.
promises-more = Не показано ще { $count } { $count ->
    [one] проміс
    [few] проміси
    [many] промісів
   *[other] проміса
}.
promise-unnamed = проміс
promise-pending = очікує
promise-fulfilled = виконано
promise-rejected = відхилено
promise-waiters = На нього чекають
promise-waiter-queued = у черзі
suspended-functions = На паузі
suspended-awaits = чекає на { $promise }
suspended-queued = у черзі на продовження
suspended-more = На паузі ще { $count } { $count ->
    [one] функція
    [few] функції
    [many] функцій
   *[other] функції
}.
