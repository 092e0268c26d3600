# The sum of two inputs, whose magnitude is |high|. Scaled so that high = 1; `low` is exact.
exact = 1 / (1 + d1);
{ $model -> |(exact - 1) / ($roundings * $high_unit)| <= 1 }
