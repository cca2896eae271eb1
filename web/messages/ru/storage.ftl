away = Ваш черновик сохранён.
away-return = Вернуться к нему
away-adopt = Заменить его этим

draft-unreadable = Не удаётся открыть сохранённый черновик
draft-set-aside = { $cause } Копия лежит в локальном хранилище сайта под ключом { $key }.
link-unreadable = Не удаётся открыть эту ссылку
link-ask-again = { $cause } Ваш черновик не тронут.
unreadable-newer = Данные записаны более новым Loopscope, в формате { $version }. Обновите страницу, когда есть сеть, чтобы получить последнюю версию.
unreadable-damaged = Данные повреждены: { $cause }.

share = Поделиться
share-link = Ссылка
share-hint = Код, его сценарий и этот шаг хранятся в самой ссылке. На сервер ничего не отправляется.
share-copy = Копировать
share-copied = Скопировано
share-not-copied = Выделите текст, чтобы скопировать
share-too-large = Код и его сценарий слишком велики для ссылки
share-embed = Встроить
share-markup = Разметка
share-form = Способ встраивания
share-element = Элемент
share-frame = Фрейм
share-element-hint = Вставьте в HTML или Markdown. Одного тега script хватит на все примеры на странице.
share-frame-hint = Для сайтов, где разрешены фреймы, но не скрипты.
