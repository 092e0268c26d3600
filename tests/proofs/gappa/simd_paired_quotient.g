# Stage::estimate and round_pair for doubles. Scaled so that the numerator's magnitude and the
# divisor's high part are 1; `n_size` and `d_size` are what was divided out, and the guard bounds them.
# `c` is the divisor's true condition.
n_high = s1;
n_low = s2 * $n_roundings * $high_unit;
n_residue = s3 * $n_residue * $residue_unit;
d_low = s4 * $d_roundings * $high_unit;
d_residue = s5 * $d_residue * $residue_unit;
divisor = 1 + c * (d_low + d_residue);
exact = (n_high + n_low + n_residue) / divisor;

inverse = 1 + d1;
condition = c * inverse * (1 + d2);
first = n_high * inverse * (1 + d3) + t1 * d_size / n_size;
gap = n_high - first;
high_rest = gap * (1 + d4) + t2 / n_size;
inner = (high_rest + n_low) * (1 + d5);
outer = inner - first * c * d_low;
rest = outer * (1 + d6) + t3 / n_size;
low = rest * inverse * (1 + d7) + t4 * d_size / n_size;

# The error bound over c^2. Its products are normal numbers, as the last goal shows.
error = inverse * inverse * (1 + d2) * inverse * (1 + d2) * (1 + d8) * (1 + d9) * $bound
        * (1 + d10) * (1 + d11);

# How far the estimate is off, and with the rounding of low -+ error. Both are over c^2.
off = (exact - first - low) / (c * c);
low_per_c2 = low / (c * c);
end_off = off - (low_per_c2 + s6 * error) * d12;

remainder = (gap + n_low) / c - first * d_low;
slips = (gap * d4 + t2 / n_size + (high_rest + n_low) * d5 + t3 / n_size) / c
        + (inner / c - first * d_low) * d6;

# The third and fourth goals are for simd_paired_root.g.
{ $model /\ n_size in [$n_floor, 1b1024] /\ d_size in [1b-900, $d_ceiling]
  /\ c in [1, 1b2048] /\ condition <= $worst_condition ->
  |off / error| <= 1 /\ |end_off / error| <= 1
  /\ |$u * low_per_c2 / error| <= 1b-3 /\ |$u * $u * first / error| <= 1b-4
  /\ error / d_size >= 1b-970 /\ n_size * error / d_size >= 1b-970 }

c -> condition / (inverse * (1 + d2));
gap -> -n_high * (inverse * (1 + d3) - 1) - t1 * d_size / n_size;
low_per_c2 -> (remainder + slips) * inverse * (1 + d7) / c + t4 * d_size / n_size / (c * c);
off -> remainder * (-(d_low + d_residue) / divisor - (inverse * (1 + d7) - 1) / c)
       + (n_residue / c - first * d_residue) / (c * divisor)
       - slips * inverse * (1 + d7) / c - t4 * d_size / n_size / (c * c);
