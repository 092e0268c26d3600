# Stage::quotient and Stage::root for floats: the interval's ends enclose the quotient, and their
# roots its root. Scaled so that the numerator's magnitude and the divisor's high part are 1.
#
# `scale` is what was divided out of the quotient. Below 2^-900 both ends and the truth are zero as
# floats, and so are their roots. `c` is the divisor's true condition. The second goal keeps
# the bound's own products from underflow.
n_high = s1;
n_error = s2 * $n_roundings * $high_unit;
d_error = s3 * $d_roundings * $high_unit;
exact = (n_high + n_error) / (1 + c * d_error);

inverse = 1 + d1;
condition = c * inverse * (1 + d2);
first = n_high * inverse * (1 + d3) + t1 / scale;
error_per_c = inverse * inverse * (1 + d2) * (1 + d4) * $bound * (1 + d5) * (1 + d6);
error = c * error_per_c + t2 / scale;

# An end is rounded, and so is its root, which counts twice. `side` is -1 or 1.
rounded = (1 + d7) * (1 + d8) * (1 + d8);
end = (first + $side * error) * rounded;
margin = $side * (end - exact) / c;
{ $model /\ scale in [1b-900, 1b2048] /\ c in [1, 1b2048] /\ condition <= $worst_condition
  /\ d_size in [1b-900, $d_ceiling] -> margin >= 0 /\ $bound / d_size >= 1b-1020 }

c -> condition / (inverse * (1 + d2));
margin -> $side * $side * (error_per_c + t2 / scale / c) * rounded
  + $side * ((n_high * (inverse * (1 + d3) * rounded - 1) + t1 / scale * rounded) / c
             - (n_error / c - n_high * d_error) / (1 + c * d_error));
