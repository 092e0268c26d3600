# surely_nonzero_unguarded, on a b - c d for four differences of inputs, with underflow anywhere.
# x and y are the sizes of the two products of the rounded differences. Fusing drops a rounding.
exact = s1 * x / ((1 + d1) * (1 + d2)) - s2 * y / ((1 + d3) * (1 + d4));
value = ((s1 * x * (1 + d5) + t1) - (s2 * y * (1 + d6) + t2)) * (1 + d7) + t3;
magnitude = ((x * (1 + d8) + t4) + (y * (1 + d9) + t5)) * (1 + d10) + t6;
threshold = ($bound * magnitude * (1 + d11) + t7 + $floor) * (1 + d12) + t8;

margin = threshold - s3 * (value - exact);
{ $model /\ x in [0, 1b2048] /\ y in [0, 1b2048] -> margin >= 0 }

margin ->
  x * ($bound * (1 + d8) * (1 + d10) * (1 + d11) * (1 + d12)
       - s3 * s1 * ((1 + d5) * (1 + d7) - 1 / ((1 + d1) * (1 + d2))))
  + y * ($bound * (1 + d9) * (1 + d10) * (1 + d11) * (1 + d12)
         + s3 * s2 * ((1 + d6) * (1 + d7) - 1 / ((1 + d3) * (1 + d4))))
  + (($bound * ((t4 + t5) * (1 + d10) + t6) * (1 + d11) + t7 + $floor) * (1 + d12) + t8
     - s3 * ((t1 - t2) * (1 + d7) + t3));
