# reach_around: the rounded value + reach is not below the truth, nor, by symmetry, value - reach above
# it. The truth may be off by one more rounding of the value than `error` says.
value = s1 * size;
exact = value + s * $handed * (error + $u * size);
reach = ($of_error * error + $of_value * size) * (1 + d1) * (1 + d2) * (1 + d3);
margin = (value + reach) * (1 + d4) - exact;
gain = (1 + d1) * (1 + d2) * (1 + d3) * (1 + d4);
{ $model /\ |s| <= $enlarged /\ size in [0, 1b1024] /\ error in [0, 1b1024] -> margin >= 0 }

margin -> error * ($of_error * gain - s * $handed)
          + size * ($of_value * gain + s1 * d4 - s * $handed * $u);
