# Stage::root for doubles, where `first` is at least least_root. Scaled so that the square's
# high + low is 1; `size` is what was divided out of the root. `x` is the true root, and `e` the
# square's error bound. simd_paired_quotient.g gives the bounds on `square_low` and `square_high`.
square_low = s1 * 1b-3 * e / $u;
square_high = 1 - square_low;

first = sqrt(1 + d1) * (1 + d2);
slope = 0.5 / first * (1 + d3);
rest = ((square_high - first * first) * (1 + d4) + s2 * 1b-105 * e + square_low) * (1 + d5);
low = rest * slope * (1 + d6) + t1 / size;
error_per_e = slope * (1 + d7) * $bound * (1 + d8);

square_off = (x * x - 1) / e;
high_share = $u * $u * square_high / e;
per_e = 1 / e;
low_per_e = low / e;
off = (x - first - low) / e;
slip = (1 - first * first) * d4 * per_e - s1 * 1b-3 / $u * d4 + s2 * 1b-105;
rounded = (1 + d3) * (1 + d5) * (1 + d6);

{ $model /\ e in [1b-2048, 1b2048] /\ x in [0, 1b2048] /\ size in [$least_size, 1b512]
  /\ |square_off| <= 1 /\ |high_share| <= 1b-4 ->
  |(off - (low_per_e + s3 * error_per_e) * d9) / error_per_e| <= 1 }

per_e -> (high_share + s1 * 1b-3 * $u) / ($u * $u);
low_per_e -> ((1 - first * first) * per_e + slip) * rounded / (2 * first) + t1 / size * per_e;
off -> square_off / (x + 1)
       - ((1 - first) * (1 - first) + (1 - first * first) * (rounded - 1)) / (2 * first) * per_e
       - slip * rounded / (2 * first) - t1 / size * per_e;
