# A guard on the inputs' range: `term`, a product of as many inputs as the degree, is a multiple of
# 2^$quantum. So are sums of such terms, their roundings, and what a rounding loses. Each sum at most
# doubles the size, and what is left is small enough for two_product's splitting.
@rnd = float<ieee_64, ne>;
x = float<$format, ne>(any);
term = $term;
{ |x| in [$least, $greatest] /\ @FIX(a, $quantum) /\ @FIX(b, $quantum) ->
  @FIX(term, $quantum) /\ @FIX(rnd(a + b), $quantum) /\ @FIX(a - rnd(a), $quantum)
  /\ |term| <= $ceiling /\ |term * 1b$most_roundings| <= 1b995 }
