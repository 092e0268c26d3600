# Wide times Wide. Signs are taken out of the high parts a and b, and the low parts are at most u of
# them. `dropped` is middle.low. Wide times WideInput is the case without b's low part and error, and
# without the sum of the mixed products: there `both` is 0.
a_low = a * a_share;
b_low = $both * b * b_share;
b_off = $both * b_error;
exact = (a + s1 * a_low + s2 * a_error) * (b + s3 * b_low + s4 * b_off);

left = a * b_low * (1 + d1);
right = a_low * b * (1 + d2);
result = a * b + (s3 * left + s1 * right) * (1 + $both * d3) - s5 * dropped;

rounded = (1 + d4) * (1 + d5) * (1 + d6) * (1 + d7);
bound = ($mixed * (left + right) + $dropped * dropped + $lows * a_low * b_low * (1 + d8)
         + $inherited * (a_error * (b + b_off) + b_off * a)) * rounded;
margin = $step * bound - s * (exact - result);
gain = $step * rounded;
{ $model /\ |s| <= $enlarged /\ a in [0, 1b1024] /\ b in [0, 1b1024] /\ dropped in [0, 1b1024]
  /\ a_share in [0, $u] /\ b_share in [0, $u] /\ a_error in [0, 1b1024] /\ b_error in [0, 1b1024]
  -> margin >= 0 }

margin -> a * b_low * (gain * $mixed * (1 + d1) + s * s3 * (d1 + (1 + d1) * $both * d3))
          + a_low * b * (gain * $mixed * (1 + d2) + s * s1 * (d2 + (1 + d2) * $both * d3))
          + dropped * (gain * $dropped - s * s5)
          + a_low * b_low * (gain * $lows * (1 + d8) - s * s1 * s3)
          + a_error * b * (gain * $inherited - s * s2 * (1 + s3 * $both * b_share))
          + b_off * a * (gain * $inherited - s * s4 * (1 + s1 * a_share))
          + a_error * b_off * (gain * $inherited - s * s2 * s4);
