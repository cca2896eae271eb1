## Pastes

paste-repaired = Paste repaired
paste-stood-in = Stand-ins added
paste-switched = Host changed
repaired-to-run = Repaired before running
paste-sentences = { $first } { $next }
paste-undo = Undo brings back the text as pasted.
paste-to-node = Switched to Node, whose APIs the code uses.
paste-to-browser = Switched to the browser, whose APIs the code uses.

repair-fences = Took the code out of its Markdown fences.
repair-labels = Removed a site's labels, such as “Copy code”.
repair-line-numbers = Removed line numbers.
repair-prompts = Removed prompts, and any answers between them.
repair-diff = Applied the diff.
repair-highlighting = Removed a highlighter's tags.
repair-files = Split the text into files at its headings.
repair-page = Split the HTML into a page and its script.
repair-entities = Decoded HTML entities.
repair-invisible = Removed invisible characters.
repair-quotes = Straightened curly quotes.
repair-symbols = Retyped typeset dashes, dots or symbols.
repair-prose = Turned the text around the code into comments.

stand-in-elements = Page has stand-ins for the elements that the code uses.
stand-in-clicks = Page has a click on { $first }{ $others ->
        [0] .
       *[other] {" "}and { $others } more.
    }
stand-in-responses = Network has a stand-in response for { $first }{ $others ->
        [0] .
       *[other] {" "}and { $others } more.
    }
stand-in-files = Files has a stand-in for { $first }{ $others ->
        [0] .
       *[other] {" "}and { $others } more.
    }
