# Running's product, with underflow in the value and in the bound. Signs are taken out of a and b.
# The bound's terms are not negative, so `rounded` stands for the roundings that any one meets.
value = a * b * (1 + d1) + t1;
exact = (a + s1 * a_error) * (b + s2 * b_error);
inherited = a_error * (b + b_error) + b_error * a;
rounded = (1 + d2) * (1 + d3) * (1 + d4) * (1 + d5) * (1 + d6);
bound = ($inherited * inherited + $own * value + t2 + t3 + t4 + $underflow) * rounded;
margin = $step * bound - s3 * (exact - value);
{ $model /\ a in [0, 1b1024] /\ b in [0, 1b1024] /\ a_error in [0, 1b1024]
  /\ b_error in [0, 1b1024] -> margin >= 0 }

margin -> a_error * b * ($step * $inherited * rounded - s3 * s1)
          + b_error * a * ($step * $inherited * rounded - s3 * s2)
          + a_error * b_error * ($step * $inherited * rounded - s3 * s1 * s2)
          + a * b * ($step * $own * (1 + d1) * rounded + s3 * d1)
          + ($step * ($own * t1 + t2 + t3 + t4 + $underflow) * rounded + s3 * t1);
