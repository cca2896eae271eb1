## Lessons. Their own words are in web/lessons.

# The tag of this catalogue's language, which chooses the language of the lessons.
lessons-language = en
lessons = Lessons
lessons-loading = Loading the lessons…
lessons-not-loaded = The lessons did not load ({ $cause }). Check the connection, then open Lessons again.
lesson = Lesson
lesson-count = { $number } of { $total }
lesson-previous = Previous lesson: { $text }
lesson-next = Next lesson: { $text }
lesson-close = Close the lesson
lesson-leave = Close the lesson and go back to your draft
lesson-unopened = The lesson could not be opened
lesson-unknown = No lesson is called “{ $text }”. Choose one under Lessons.
