## Predict first

predict-another-line = This run prints another line at this point.
