host = Среда
host-browser = Браузер
host-node = Node
source-type = Тип кода
source-script = Скрипт
source-module = Модуль
source-needs-module = Этот код разбирается только как модуль
theme-to-dark = Включить тёмную тему
theme-to-light = Включить светлую тему

code = Код
code-placeholder = Введите или вставьте JavaScript
code-leave = Esc — выйти из редактора
draft-unsaved = Браузер не сохранил черновик
draft-unsaved-detail = Скопируйте код, прежде чем закрыть или обновить страницу.

tab-page = Страница
tab-network = Сеть
tab-files = Файлы
tab-traffic = Трафик
page-hint = Тело страницы, которое идёт перед вашим скриптом, и клики пользователя по ней.
network-hint = Что получит fetch. Запрос на любой другой URL не пройдёт, как без сети.
files-hint = Файлы, которые код может прочитать, импортировать или запустить как воркер.
traffic-hint = Запросы, которые придут на http-сервер вашего кода.
field-html = HTML
field-selector = Клик по
field-at = Когда (мс)
field-url = URL
field-after = Через (мс)
field-status = Статус
field-body = Тело
field-name = Имя
field-content = Содержимое
field-path = Путь
field-count = Запросов
field-from = Старт (мс)
field-every = Шаг (мс)
rule-millis = От 0 до 86400000
rule-status = От 200 до 599
rule-count = От 1 до 100000
rule-name = Нужно имя, которого нет у других файлов
add-click = Добавить клик
add-response = Добавить ответ
add-file = Добавить файл
add-traffic = Добавить запросы
remove = Удалить

console = Консоль
console-empty = Вывода пока нет
console-earlier = Показать прежний вывод (ещё { $count })
console-longer = Показать дальше (ещё { $count } { $count ->
    [one] байт
    [few] байта
    [many] байт
   *[other] байта
})
console-coming = впереди
stale = Устарело: последний удачный запуск

time = { $ms } мс
number = { $value }
line = стр. { $line }
more = +{ $count }

restart = В начало
step-back = Шаг назад
play = Пуск
pause = Пауза
step-forward = Шаг вперёд
next-task = След. задача
go-to-end = В конец
speed = Скорость
speed-factor = { $factor }×
with-key = { $action } ({ $key })
key-space = Пробел
step-count = Шаг <sync>{ $step }</sync> из { $total }
step-count-so-far = Шаг <sync>{ $step }</sync>, пока из { $total }

timeline = Шкала времени
timeline-value = Шаг { $step } из { $total }, время { $ms } мс
timeline-idle = простой
timeline-long-task = { $ms } мс · долгая задача
timeline-repeats = × { $count }
scale = Масштаб шкалы
scale-steps = По шагам
scale-time = По времени
legend-sync = синхронно
legend-tick = nextTick
legend-micro = микрозадача
legend-task = задача / таймер
legend-io = I/O
legend-frame = кадр
legend-long = долгая задача
