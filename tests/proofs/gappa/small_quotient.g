# The quotients of Plain and Running, which are rounded to float. Scaled so that the divisor is 1, with
# the numerator's sign taken out. The operands' bounds are true within `given`, the result's within
# `gives`. A quotient small enough to underflow is zero as a float, and so is its root.
divisor = 1 + s1 * $given * d_error;
exact = (n + s2 * $given * n_error) / divisor;
factor = (1 + $by_inverse * d1) * (1 + d2);
quotient = n * factor;

rounded = (1 + d3) * (1 + d4) * (1 + d5) * (1 + d6) * (1 + d7);
bound = ($inherited * (n_error + quotient * d_error) + $own * quotient) * rounded;
margin = $gives * bound - s * (exact - quotient);
{ $model /\ |s| <= $enlarged /\ n in [0, 1b1024] /\ n_error in [0, 1b1024]
  /\ d_error in [0, $most_d_error] -> margin >= 0 }

margin -> n_error * ($gives * $inherited * rounded - s * s2 * $given / divisor)
          + n * d_error * ($gives * $inherited * factor * rounded + s * s1 * $given / divisor)
          + n * ($gives * $own * factor * rounded + s * (factor - 1));
