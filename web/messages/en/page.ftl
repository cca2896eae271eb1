## The page

host = Host
host-browser = Browser
host-node = Node
source-type = Source type
source-script = Script
source-module = Module
source-needs-module = This snippet only parses as a module
theme-to-dark = Switch to the dark theme
theme-to-light = Switch to the light theme

code = Code
code-placeholder = Type or paste JavaScript
code-leave = Esc leaves the editor
draft-unsaved = This browser would not save the draft
draft-unsaved-detail = Copy your code before you close or reload the page.

tab-page = Page
tab-network = Network
tab-files = Files
tab-traffic = Traffic
page-hint = The page’s body, which comes before your script, and the clicks that a user makes on it.
network-hint = What fetch gets back. Any other URL fails, as it would offline.
files-hint = Files that your code can read, import or start as a worker.
traffic-hint = Requests that are sent to your code’s http server.
field-html = HTML
field-selector = Click on
field-at = At (ms)
field-url = URL
field-after = After (ms)
field-status = Status
field-body = Body
field-name = Name
field-content = Content
field-path = Path
field-count = Requests
field-from = From (ms)
field-every = Every (ms)
rule-millis = From 0 to 86400000
rule-status = From 200 to 599
rule-count = From 1 to 100000
rule-name = Needs a name that no other file has
add-click = Add a click
add-response = Add a response
add-file = Add a file
add-traffic = Add requests
remove = Remove

console = Console
console-empty = Nothing logged yet
console-earlier = Show earlier output ({ $count } more)
console-longer = Show more ({ $count } bytes left)
console-coming = coming up
stale = Stale: last good run

time = { $ms } ms
number = { $value }
line = L{ $line }
more = +{ $count }

## Playback

restart = Restart
step-back = Step back
play = Play
pause = Pause
step-forward = Step forward
next-task = Next task
go-to-end = Go to end
speed = Speed
speed-factor = { $factor }×
with-key = { $action } ({ $key })
key-space = Space
step-count = Step <sync>{ $step }</sync> of { $total }
step-count-so-far = Step <sync>{ $step }</sync> of { $total } so far

timeline = Timeline
timeline-value = Step { $step } of { $total }, at { $ms } ms
timeline-idle = idle
timeline-long-task = { $ms } ms · long task
timeline-repeats = × { $count }
scale = Timeline scale
scale-steps = Fit steps
scale-time = True scale
legend-sync = sync
legend-tick = nextTick
legend-micro = microtask
legend-task = task / timer
legend-io = I/O
legend-frame = frame
legend-long = long task
