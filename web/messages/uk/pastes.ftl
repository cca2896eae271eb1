paste-repaired = Вставку виправлено
paste-stood-in = Додано заглушки
paste-switched = Середовище змінено
repaired-to-run = Виправлено перед запуском
paste-sentences = { $first } { $next }
paste-undo = Скасування поверне текст, яким його вставили.
paste-to-node = Вибрано Node, бо код використовує його API.
paste-to-browser = Вибрано браузер, бо код використовує його API.

repair-fences = Код вийнято з блоків Markdown.
repair-labels = Вилучено написи сайту, як-от «Copy code».
repair-line-numbers = Вилучено номери рядків.
repair-prompts = Вилучено запрошення консолі й відповіді між ними.
repair-diff = Застосовано diff.
repair-highlighting = Вилучено теги підсвічування.
repair-files = Текст поділено на файли за заголовками.
repair-page = HTML поділено на сторінку та її скрипт.
repair-entities = Розкодовано HTML-сутності.
repair-invisible = Вилучено невидимі символи.
repair-quotes = Фігурні лапки замінено прямими.
repair-symbols = Типографські тире, крапки чи символи замінено звичайними.
repair-prose = Текст навколо коду перетворено на коментарі.

stand-in-elements = На вкладці «Сторінка» є заглушки елементів, які використовує код.
stand-in-clicks = На вкладці «Сторінка» є клік на { $first }{ $others ->
        [0] .
       *[other] {" "}і ще { $others }.
    }
stand-in-responses = На вкладці «Мережа» є відповідь-заглушка для { $first }{ $others ->
        [0] .
       *[other] {" "}і ще { $others }.
    }
stand-in-files = На вкладці «Файли» є заглушка для { $first }{ $others ->
        [0] .
       *[other] {" "}і ще { $others }.
    }
