host = Середовище
host-browser = Браузер
host-node = Node
source-type = Тип коду
source-script = Скрипт
source-module = Модуль
source-needs-module = Цей фрагмент розбирається лише як модуль
theme-to-dark = Увімкнути темну тему
theme-to-light = Увімкнути світлу тему

code = Код
code-placeholder = Введіть або вставте JavaScript
code-leave = Esc — вийти з редактора
draft-unsaved = Браузер не зберіг чернетку
draft-unsaved-detail = Скопіюйте код, перш ніж закрити чи перезавантажити сторінку.

tab-page = Сторінка
tab-network = Мережа
tab-files = Файли
tab-traffic = Трафік
page-hint = Тіло сторінки, що йде перед вашим скриптом, і кліки користувача на ній.
network-hint = Що отримує fetch. Запит на будь-який інший URL не вдасться, як без мережі.
files-hint = Файли, які ваш код може прочитати, імпортувати чи запустити як воркер.
traffic-hint = Запити, що надходять на http-сервер вашого коду.
field-html = HTML
field-selector = Клік на
field-at = Коли (мс)
field-url = URL
field-after = Через (мс)
field-status = Статус
field-body = Тіло
field-name = Назва
field-content = Вміст
field-path = Шлях
field-count = Запитів
field-from = Від (мс)
field-every = Кожні (мс)
rule-millis = Від 0 до 86400000
rule-status = Від 200 до 599
rule-count = Від 1 до 100000
rule-name = Потрібна назва, якої не має інший файл
add-click = Додати клік
add-response = Додати відповідь
add-file = Додати файл
add-traffic = Додати запити
remove = Вилучити

console = Консоль
console-empty = Виводу ще немає
console-earlier = Показати попередній вивід (ще { $count })
console-longer = Показати більше (ще { $count } { $count ->
    [one] байт
    [few] байти
    [many] байтів
   *[other] байта
})
console-coming = далі буде
stale = Застаріло: останній вдалий запуск

time = { $ms } мс
number = { $value }
line = р. { $line }
more = +{ $count }

restart = На початок
step-back = Крок назад
play = Пуск
pause = Пауза
step-forward = Крок уперед
next-task = Наступна задача
go-to-end = У кінець
speed = Швидкість
speed-factor = { $factor }×
with-key = { $action } ({ $key })
key-space = Пробіл
step-count = Крок <sync>{ $step }</sync> з { $total }
step-count-so-far = Крок <sync>{ $step }</sync> з { $total } наразі

timeline = Хронологія
timeline-value = Крок { $step } з { $total }, на { $ms } мс
timeline-idle = простій
timeline-long-task = { $ms } мс · довга задача
timeline-repeats = × { $count }
scale = Масштаб хронології
scale-steps = За кроками
scale-time = За часом
legend-sync = синхронно
legend-tick = nextTick
legend-micro = мікрозадача
legend-task = задача / таймер
legend-io = I/O
legend-frame = кадр
legend-long = довга задача
