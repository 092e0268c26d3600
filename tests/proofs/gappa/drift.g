# A bound that is kept at run time is itself rounded: each step may leave it too small by the factor
# `step`. After n steps that is at most 1 + n * rate, which stays within `kept`.
rate = 8 * $u;
margin = (1 + (a + b + 1) * rate) - (1 + a * rate) * (1 + b * rate) * $step;
{ a in [0, $steps] /\ b in [0, $steps] -> margin >= 0 /\ 1 + a * rate - $kept <= 0 }

margin -> rate - a * b * rate * rate - (1 + a * rate) * (1 + b * rate) * ($step - 1);
