away = Вашу чернетку збережено.
away-return = Назад до неї
away-adopt = Замінити її цим

draft-unreadable = Не вдається відкрити збережену чернетку
draft-set-aside = { $cause } Копія є в локальному сховищі цього сайту, під ключем { $key }.
link-unreadable = Не вдається відкрити це посилання
link-ask-again = { $cause } Ваша чернетка не змінилася.
unreadable-newer = Ці дані записала новіша версія Loopscope, у форматі { $version }. Перезавантажте сторінку онлайн, щоб отримати останній випуск.
unreadable-damaged = Дані пошкоджено: { $cause }.

share = Поділитися
share-link = Посилання
share-hint = Фрагмент, його сценарій і цей крок містяться в самому посиланні. Нічого нікуди не надсилається.
share-copy = Копіювати
share-copied = Скопійовано
share-not-copied = Виділіть текст, щоб скопіювати
share-too-large = Фрагмент і його сценарій завеликі для посилання
share-embed = Вбудувати
share-markup = Розмітка
share-form = Спосіб вбудовування
share-element = Елемент
share-frame = Фрейм
share-element-hint = Вставте в HTML або Markdown. Одного тега script досить для всіх фрагментів на сторінці.
share-frame-hint = Для сайтів, що дозволяють фрейми, але не скрипти.
