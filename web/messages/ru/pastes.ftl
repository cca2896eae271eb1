paste-repaired = Вставка исправлена
paste-stood-in = Добавлены заглушки
paste-switched = Среда изменена
repaired-to-run = Исправлено перед запуском
paste-sentences = { $first } { $next }
paste-undo = Отмена вернёт текст, каким он был вставлен.
paste-to-node = Выбран Node: код использует его API.
paste-to-browser = Выбран браузер: код использует его API.

repair-fences = Код извлечён из блоков Markdown.
repair-labels = Убраны надписи сайта вроде «Copy code».
repair-line-numbers = Убраны номера строк.
repair-prompts = Убраны приглашения консоли и ответы между ними.
repair-diff = Применён diff.
repair-highlighting = Убраны теги подсветки.
repair-files = Текст разбит на файлы по заголовкам.
repair-page = HTML разделён на страницу и её скрипт.
repair-entities = Раскодированы HTML-сущности.
repair-invisible = Убраны невидимые символы.
repair-quotes = Типографские кавычки заменены прямыми.
repair-symbols = Типографские тире, многоточия или знаки заменены обычными.
repair-prose = Текст вокруг кода превращён в комментарии.

stand-in-elements = На вкладке «Страница» — заглушки элементов, которые нужны коду.
stand-in-clicks = На вкладке «Страница» — клик по { $first }{ $others ->
    [0] .
   *[other] {" "}и ещё { $others }.
}
stand-in-responses = На вкладке «Сеть» — ответ-заглушка для { $first }{ $others ->
    [0] .
   *[other] {" "}и ещё { $others }.
}
stand-in-files = На вкладке «Файлы» — заглушка для { $first }{ $others ->
    [0] .
   *[other] {" "}и ещё { $others }.
}
