# Stage::root for doubles, where `first` is below least_root. The square's error bound is zero, and
# then so is all else, or it is r^2 >= 2^-970. Everything is over r^2.
#
# `square` is high + low, and `rest` is what roundings and first^2 leave of it. If high + low is
# negative, `square` is zero, and `rest` takes all of it, which is within the error bound.
square = share * 2 * $least_root * $least_root / (r * r);
exact = sqrt(true_square) / r;
first = share * $least_root / (r * r);
rest = s1 * (square + 1 + 1b-2);
slope = 0.5 / $least_root * (1 + d1);
error = slope * (1 + d2) * $bound * (1 + d3);
{ $model /\ r in [1b-485, 1b512] /\ share in [0, 1] /\ true_square in [0, 2] ->
  square <= 1 /\ |(exact - first - rest * slope * (1 + d4)) / error| <= 1b-1 }
