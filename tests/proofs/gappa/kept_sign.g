# surely_nonzero of Wide and Running. Scaled so that the bound is 1; Wide's low part is d2 of its high.
high = $slack * (1 + d1) + excess;
exact = high * (1 + d2) + s1 * $kept;
{ $model /\ excess in [0, 1b2048] -> exact >= 1b-1000 }
