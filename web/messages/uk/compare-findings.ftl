party-browser = у браузері
party-node = в Node
party-script = у класичному скрипті
party-common-js = у CommonJS
party-module = в ES-модулі
party-first = у першому запуску
party-second = у другому запуску

finding-summary-same = { $count ->
    [0] Виводу немає з обох боків
    [1] Той самий рядок
    [one] { $count } однаковий рядок, той самий порядок
    [few] Ті самі { $count } рядки, той самий порядок
    [many] Ті самі { $count } рядків, той самий порядок
   *[other] Ті самі { $count } рядка, той самий порядок
}
finding-summary-reordered = { $count ->
    [one] { $count } однаковий рядок, інший порядок
    [few] Ті самі { $count } рядки, інший порядок
    [many] Ті самі { $count } рядків, інший порядок
   *[other] Ті самі { $count } рядка, інший порядок
}
finding-summary-different = Різний вивід
finding-none = { $count ->
    [0] Жодна сторона нічого не виводить.
    [1] Обидві сторони виводять той самий рядок.
    [one] Обидві сторони виводять { $count } однаковий рядок у тому самому порядку.
    [few] Обидві сторони виводять ті самі { $count } рядки в тому самому порядку.
    [many] Обидві сторони виводять ті самі { $count } рядків у тому самому порядку.
   *[other] Обидві сторони виводять ті самі { $count } рядка в тому самому порядку.
}
finding-both-log = Тут { $side } виводиться { $own }, а { $other } — { $theirs }.
finding-one-logs = Тут { $side } виводиться { $own }, а { $other } — більше нічого.

finding-race = Тут { $side } { $first } і { $second } беруть участь у <sync>перегонах</sync>, які вирішує реальний час, тому { $own } і { $theirs } можуть іти в будь-якому порядку.
finding-zero-raised = Node перетворює затримку <task>0 мс</task> на <task>1 мс</task>, тому { $theirs } втрачає фору, завдяки якій у браузері випереджає { $own }.
finding-nesting-clamp = Браузер змушує глибоко <task>вкладені таймери</task> чекати щонайменше <task>4 мс</task>, а Node — ні, тому в браузері { $theirs } іде пізніше, ніж { $own }.
finding-timer-lists = Node веде окремий <task>список таймерів</task> для кожної затримки й виконує всі готові в одному списку, перш ніж узятися за наступний. Тому { $own } випереджає { $theirs }, чий таймер мав спрацювати раніше.
finding-overdue-timer = Браузер ставить <task>таймер на 0 мс</task> у чергу одразу, а прострочений помічає лише між задачами, тому { $own } випереджає { $theirs }. Node ж зважає на час спрацювання.
finding-module-microtasks = Node виконує ES-модуль усередині <micro>мікрозадачі</micro>, тому там спершу порожніє черга мікрозадач, і { $own } випереджає { $theirs }. А { $other } першою йде черга <tick>nextTick</tick>.
finding-port-phase = Браузер ставить <task>повідомлення</task> й <task>таймери</task> в одну чергу в порядку надходження. Node обслуговує їх у різних фазах, <io>poll</io> і <task>timers</task>, і тут спершу доходить до тієї, де чекає { $own }.
finding-port-batch = Node обслуговує один <task>порт</task>, доки той не спорожніє, і лише тоді наступний. Браузер ставить <task>повідомлення</task> порту в чергу по одному, тому { $theirs } випереджає { $own }.
finding-listener-checkpoint = Між двома <task>обробниками</task> стек { $side } порожніє, тож там виконуються <micro>мікрозадачі</micro> і встигає { $own }. А { $other } вони мусять пропустити вперед { $theirs }.
finding-rejection-timing = Node шукає <bad>необроблені відхилення</bad>, щойно скінчаться мікрозадачі. Браузер ставить для цього в чергу <task>задачу</task>, тому { $theirs } встигає раніше.
finding-rules = Тут { $side } спершу йде { $own }, бо { $rule }. А { $other } — { $theirs }, бо { $rival }.
finding-earlier = Перед цим рядком два колбеки виконалися в різному порядку. { $reason }
finding-other-answer = Запуски розходяться на кроці { $step } через <sync>перегони</sync>. Їх вирішує реальний час, тож можливі обидва виводи.

finding-syntax = Цей код { $side } має <bad>синтаксичну помилку</bad>, тому не виконується взагалі: { $error }.
finding-missing = { $name } { $side } немає, тому там виникає { $error }. { $advice }
finding-counterpart = Найближчий відповідник — { $text }.
finding-no-page = Там немає сторінки, тож немає й відповідника.
finding-no-counterpart = Loopscope не знає відповідника.
finding-timer-method = Ідентифікатор <task>таймера</task> в браузері — звичайне число, а в Node — об’єкт із методами, тому { $error } виникає лише в браузері.
finding-strict = ES-модуль завжди працює в <sync>суворому режимі</sync>, тому в ньому виникає { $error }, а { $other } код іде далі.
finding-fatal-exception = <bad>Неперехоплений виняток</bad> завершує процес Node. Браузер лише повідомляє про нього, і цикл працює далі.
finding-fatal-rejection = <bad>Необроблене відхилення</bad> завершує процес Node, щойно скінчаться мікрозадачі. Браузер лише повідомляє про нього в пізнішій задачі, і цикл працює далі.
finding-throws = Лише { $side } виникає { $error }.
finding-ended = Тут { $side } код так і не встигає вивести { $theirs }. { $ending }
finding-unrefed = Після <sync>unref()</sync> { $job } { $side } не тримає процес, тож той завершується, не чекаючи, і не виводить { $theirs }.
finding-click = { $own } — наслідок <task>кліку</task> зі сценарію, а в Node немає сторінки, де можна клікнути.
finding-request = { $own } — наслідок <io>запиту</io> з трафіку сценарію, а його отримує лише сервер Node.

finding-timer-id = Створення <task>таймера</task> повертає в браузері звичайне число, а в Node — об’єкт Timeout.
finding-stack-trace = Відрізняються лише <sync>трасування стека</sync>: кожна сторона має свої імена файлів і фрейми.
finding-this = Вивід цього рядка залежить від <sync>this верхнього рівня</sync>, а це { $own } і { $theirs }.
finding-this-module = { $text } в ES-модулі
finding-this-script = { $text } у класичному скрипті браузера
finding-this-common-js = { $text } у CommonJS
finding-probed = Код перевіряє, чи є { $name }, а { $side } цього немає.
finding-same-call = Виклик у рядку { $line } отримує різні значення: { $side } він виводить { $own }, а { $other } — { $theirs }.

finding-only-here = Далі { $own } виводиться лише { $side }. У трасах не видно правила циклу подій, яке б це пояснило.
finding-other-code = Тут два фрагменти виводять різне. У трасах не видно правила циклу подій, яке б це пояснило.
finding-unexplained = Тут той самий код іде різними шляхами. У трасах не видно правила циклу подій, яке б це пояснило.
