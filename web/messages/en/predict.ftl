## Predict first

predict = Predict first
predict-hint = Hide each result until you have guessed the order of its output
predict-ask = In what order are these lines printed? Pick them from <sync>first</sync> to <sync>last</sync>.
predict-ask-start = These are the first { $count } lines printed. Pick them from <sync>first</sync> to <sync>last</sync>.
predict-nothing = This code prints fewer than two different lines, so there is no order to predict.
predict-running = Running the code…
predict-checking = Looking through the possible orders…
predict-lines = Lines to put in order
predict-guess = Your prediction
predict-left = { $count ->
    [0] Pick a line again to take it back
    [one] 1 line left
   *[other] { $count } lines left
}
predict-check = Check
predict-skip = Show the run
predict-again = Try again
predict-right = <sync>Correct.</sync> That is the order. Press play, or step forward, to see why.
predict-right-race = <sync>Correct.</sync> Real timing allows several orders, and yours is one of them. Press play to watch it.
# $rule is a whole sentence.
predict-wrong = <bad>Not quite.</bad> { $rule }
predict-not-found = <bad>Not in any run that was tried.</bad> { $rule }
predict-another-line = This run prints another line at this point.
