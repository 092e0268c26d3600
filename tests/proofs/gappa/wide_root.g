# Wide's square root, given `rest`, the Wide a - first^2, whose bound has drifted one step. Scaled so
# that `first` is 1; `size` is what was divided out. The true root is x. Without rest's error it would
# be y = 1 + s1 z, which is within a few roundings of `first`.
y = 1 + s1 * z;
step_size = z * (y + 1) / (1 + d1) / 2 * (1 + d2);
off = (x * x - y * y) / rest_error;

rounded = (1 + d3) * (1 + d4) * (1 + d5) * (1 + d6) * (1 + d7);
underflow = 8 * (t1 / (size * size) + t2 / size);
bound = ($inherited * rest_error + $overshoot * step_size * step_size + $own * step_size + $unseen
         + underflow) * rounded;
margin = $kept * bound - s2 * (x - (1 + s1 * step_size + t3 / size));
{ $model /\ z in [0, 1b-40] /\ x in [0, 1b1024] /\ rest_error in [1b-4000, 1b1024]
  /\ |off| <= $step /\ size in [$least_size, 1b512] -> margin >= 0 }

margin -> rest_error * ($kept * $inherited * rounded - s2 * off / (x + y))
  + z * z * ($kept * $overshoot * rounded * (y + 1) * (y + 1) * (1 + d2) * (1 + d2)
             / (4 * (1 + d1) * (1 + d1)) + s2 * s1 * s1 / 2)
  + z * (y + 1) / 2 * ($kept * $own * rounded * (1 + d2) / (1 + d1)
                       + s2 * s1 * ((1 + d2) / (1 + d1) - 1))
  + ($kept * ($unseen + underflow) * rounded + s2 * t3 / size);
