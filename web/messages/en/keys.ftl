## The language switch and the list of keys

language = Language
keys = Keys
keys-play = Play or pause
keys-play-anywhere = Play or pause, also from the editor
keys-step = Step forward, step back
keys-ends = Restart, go to the end
keys-speed = Faster, slower
keys-why = In the console: move between lines, and ask why
keys-cards = In a row of cards: move between them
keys-leave = Leave the editor, where Tab indents
keys-list = Show this list
