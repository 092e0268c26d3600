# The model that the other scripts use, from Gappa's own IEEE double with subnormals. A rounding
# multiplies by 1 + d with |d| <= roundoff, or, only for a tiny number that is no multiple of
# 2^-1074, adds a t with |t| <= 2^-1075. The others allow any t up to 2^-1022, which flushing loses.
@rnd = float<ieee_64, ne>;
{ @FIX(x, -1074) /\ |y| in [1b-1021, 1b1024] /\ |z| <= 1b-1021 ->
  |rnd(x) -/ x| <= $roundoff /\ |rnd(y) -/ y| <= $roundoff /\ |rnd(z) - z| <= 1b-1075 }
