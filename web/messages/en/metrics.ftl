## A page's Metrics

timeline-dropped = { $count ->
    [one] 1 frame dropped
   *[other] { $count } frames dropped
}
metrics = Metrics
metrics-interactions = Interactions
metrics-no-interactions = None. Click an element on Screen to measure one.
metrics-inp = INP
metrics-inp-in-full = Interaction to Next Paint
metrics-good = good
metrics-needs-improvement = needs improvement
metrics-poor = poor
metrics-click = Click on { $target } at { $ms } ms
metrics-input-delay = input delay { $ms } ms
metrics-processing = processing { $ms } ms
metrics-presentation = presentation { $ms } ms
metrics-long-frames = Long animation frames
metrics-no-long-frames = None. Nothing kept a frame waiting for 50 ms.
metrics-frame = at { $ms } ms, blocking for { $blocking } ms
metrics-blame = <bad>Line { $line }</bad> took { $ms } ms
metrics-blame-in = <bad>Line { $line }</bad> of { $call } took { $ms } ms
metrics-blame-called = <bad>Line { $from }</bad> calls { $call }, whose line { $line } took { $ms } ms
metrics-no-blame = No line of the snippet is to blame
