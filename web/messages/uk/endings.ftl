ended-idle = Усі черги порожні, таймерів не лишилося, тож сторінці <sync>більше нема чого робити</sync>.
ended-loop-empty = Не лишилося таймерів, дескрипторів чи запитів, які тримали б процес Node, тому він <sync>завершується з кодом { $status }</sync>.
ended-exit-called = process.exit() одразу завершує процес <sync>із кодом { $status }</sync>. Те, що лишилося в чергах, не виконається.
ended-uncaught = <bad>Неперехоплений виняток</bad> завершує процес Node з кодом { $status }. Те, що лишилося в чергах, не виконається.
ended-unhandled = <bad>Необроблене відхилення</bad> завершує процес Node з кодом { $status }. Те, що лишилося в чергах, не виконається.
ended-unsettled = Модуль досі чекає на <micro>await</micro> верхнього рівня, який ніщо не може завершити, тому Node <bad>виходить із кодом { $status }</bad>.
ended-still-waiting = Більше нічого не надійде, але { $count } { $count ->
    [one] відкритий <io>дескриптор</io> тримає
    [few] відкриті <io>дескриптори</io> тримають
    [many] відкритих <io>дескрипторів</io> тримають
   *[other] відкритого <io>дескриптора</io> тримає
} процес. Справжній Node чекав би тут вічно.
ended-still-waiting-title = Node досі чекає
ended-exited-title = Node виходить із кодом { $status }

ended-syntax = У рядку { $line } <bad>синтаксична помилка</bad>, тому цей код не можна виконати.
ended-syntax-title = Синтаксична помилка в рядку { $line }
ended-syntax-detail = { $message }

ended-not-modelled = Loopscope не моделює { $text }. Запуск <bad>зупиняється тут</bad>, бо далі були б лише здогади.
ended-not-modelled-title = Не моделюється
ended-not-modelled-line-title = Не моделюється: рядок { $line }

ended-blocking = Цей код <bad>займав стек</bad>, доки не вичерпався бюджет запуску. { $starved }
ended-blocking-title = Потік заблоковано
ended-microtasks = Черга <micro>мікрозадач</micro> <bad>поповнювалася</bad>, доки не вичерпався бюджет запуску. { $starved }
ended-microtasks-title = Нескінченні мікрозадачі
ended-ticks = Черга <tick>nextTick</tick> <bad>поповнювалася</bad>, доки не вичерпався бюджет запуску. { $starved }
ended-ticks-title = Нескінченні колбеки nextTick
ended-tasks = Нові <task>задачі</task> надходили, доки не вичерпався бюджет запуску. Цикл увесь час обертався, і черга доходила до всіх.
ended-tasks-title = Цикл досі обертається
starved-nothing = Ніщо інше тим часом не могло б виконатися.
starved = { $others ->
    [0] Через це так і не вдалося виконати { $job }.
   *[other] Через це так і не вдалося виконати { $job } і ще { $others }.
}
starved-list = Не дочекалися

ended-limit-title = Перевищено ліміт
ended-source-limit = Фрагмент <bad>задовгий</bad>. Ліміт — { $limit } { $limit ->
    [one] байт
    [few] байти
    [many] байтів
   *[other] байта
}.
ended-nesting-limit = У фрагменті <bad>надто глибока вкладеність</bad>. Ліміт — { $limit } { $limit ->
    [one] рівень
    [few] рівні
    [many] рівнів
   *[other] рівня
}.
ended-chain-limit = У фрагменті <bad>задовгий ланцюжок</bad> операторів, викликів або гілок else. Ліміт — { $limit }.
ended-output-limit = Фрагмент вивів <bad>понад { $limit } { $limit ->
    [one] байт
    [few] байти
    [many] байтів
   *[other] байта
}</bad>, тому запуск зупинено.
ended-request-limit = У трафіку <bad>понад { $limit } { $limit ->
    [one] запит
    [few] запити
    [many] запитів
   *[other] запиту
}</bad>, тому запуск тут зупиняється.
ended-worker-limit = Фрагмент створює <bad>понад { $limit } { $limit ->
    [one] воркер
    [few] воркери
    [many] воркерів
   *[other] воркера
}</bad>, тому запуск тут зупиняється.
ended-time-limit = Від старту до наступної події <bad>понад { $limit } { $limit ->
    [one] день
    [few] дні
    [many] днів
   *[other] дня
}</bad>, тому запуск тут зупиняється.
ended-string-limit = Фрагмент створює рядок завдовжки <bad>понад { $limit } { $limit ->
    [one] символ
    [few] символи
    [many] символів
   *[other] символу
}</bad>, тому запуск тут зупиняється.
ended-array-limit = Фрагмент створює масив завдовжки <bad>понад { $limit } { $limit ->
    [one] елемент
    [few] елементи
    [many] елементів
   *[other] елемента
}</bad>, тому запуск тут зупиняється.
ended-memory-limit = Фрагмент <bad>вичерпав пам’ять рушія</bad>, тому запуск тут зупиняється. Ліміт — 2 ГіБ або скільки дозволяє цей пристрій.
ended-stack-limit = Код або його дані <bad>вкладені глибше, ніж уміщує стек рушія</bad>, тому запуск тут зупиняється.
ended-recursion-limit = Рекурсія через вбудовану функцію чи гетер <bad>заповнила стек рушія</bad> на глибині { $limit }. V8 іде глибше й міг би дійти до кінця, тому запуск тут зупиняється.
ended-backtracking-limit = Регулярний вираз <bad>не завершив перебір за { $limit } с</bad> реального часу, тому запуск зупинено. Поки триває пошук збігу, ніщо інше виконуватися не може.

ended-crashed = У рушії стався <bad>збій</bad>, тому запуск тут закінчується. Змініть код, щоб запустити його знову.
ended-crashed-title = Збій рушія
ended-crashed-detail = { $message }. Попередні кроки збережено, а наступна зміна коду запустить новий рушій.
ended-timed-out = Рушій <bad>не впорався за { $seconds } с</bad> реального часу, тому його зупинено.
ended-timed-out-title = Час запуску вичерпано
ended-stopped = Запуск зупинено достроково. Уже зроблені кроки збережено.
ended-stopped-title = Зупинено
