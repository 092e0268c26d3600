# A value that reaches `bound` times its magnitude has the sign of the exact one. Scaled so that the
# magnitude is 1, which the guard keeps above 2^-900. The rounding is of the threshold.
threshold = $bound * (1 + d1) + t1 / 1b-900;
exact = threshold + excess + s1 * $roundings * $high_unit;
{ $model /\ excess in [0, 1] -> exact >= 1b-1000 }
