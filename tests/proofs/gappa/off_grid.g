# off_grid: a double that comes back from adding and subtracting the shift is a multiple of the
# grid's step. Scaled so that the step is 1. One that is far below zero is such a multiple anyway.
@rnd = float<ieee_64, ne>;
x = rnd(any);
{ (x in [-1b52, 1b2048] -> @FIX(rnd(rnd(x + $shift) - $shift), 0))
  /\ (x in [-1b2048, -1b52] -> @FIX(x, 0)) }
