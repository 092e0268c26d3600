# Wide's quotient, given `rest`, the Wide n - d * first. Scaled so that d.high is 1, with the signs
# taken out of rest.high and `first`. The result's bound holds outright, with no drift.
#
# Underflow can strike a few times in `rest` and the bound's numerator, where n is at least 2^-900,
# and a few times after the division. Each is counted here as a share of `first`.
divisor = 1 + d1 + s1 * $kept * d_error;
underflow = 16 * t1 / 1b-900 + 16 * t2 / size;
remainder = high * (1 + d2) + s2 * $kept * rest_error + first * underflow;
second = high * (1 + d3);

rounded = (1 + d4) * (1 + d5) * (1 + d6) * (1 + d7) * (1 + d8);
bound = ($inherited * (rest_error + second * d_error) + $unseen * first + $own * second
         - first * 16 * (t3 / 1b-900 + t4 / size)) * rounded;
margin = bound - s3 * (remainder / divisor - second);
{ $model /\ d_error in [0, $most_d_error] /\ size in [$least_size, 1b1024] /\ high in [0, 1b1024]
  /\ first in [0, 1b1024] /\ rest_error in [0, 1b1024] -> margin >= 0 }

margin -> rest_error * ($inherited * rounded - s3 * s2 * $kept / divisor)
          + high * d_error * ($inherited * (1 + d3) * rounded + s3 * s1 * $kept / divisor)
          + high * ($own * (1 + d3) * rounded - s3 * ((d2 - d1) / divisor - d3))
          + first * (($unseen - 16 * (t3 / 1b-900 + t4 / size)) * rounded - s3 * underflow / divisor);
