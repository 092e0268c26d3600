# A multiple of 2^$quantum below exact_multiples times that is a double, so no step rounds it.
@rnd = float<ieee_64, ne>;
{ @FIX(x, $quantum) /\ |x| <= $limit -> rnd(x) - x in [0, 0] }
