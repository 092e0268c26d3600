# sum_rule, for any operands. Scaled so that the two magnitudes add up to 1. Then, by the triangle
# inequality, the sums of the operands' parts obey the worse rule: r roundings and a residue of p.
# The code's rule is never below the one here.
roundings = r + 1 + $spare_roundings;
residue = p + 2 * r + 1 + $spare_residue;

highs = s1;
errors = s2 * r * $high_unit;
lows = s3 * r * $high_unit;
residues = s4 * p * $residue_unit;

high = highs * (1 + d1);
lost = highs - high;
low = (lows * (1 + d2) + lost) * (1 + d3);
high_unit = $high_unit * (1 + d4);
residue_unit = $residue_unit * (1 + d4);

high_margin = roundings * high_unit - s5 * (highs + errors - high);
low_margin = roundings * high_unit - s5 * low;
residue_margin = residue * residue_unit - s5 * (highs + lows + residues - high - low);
{ $model /\ r in [0, $most_roundings] /\ p in [0, $most_residue] ->
  high_margin >= 0 /\ low_margin >= 0 /\ residue_margin >= 0 }

high_margin -> r * $high_unit * (1 + d4 - s5 * s2)
               + ((1 + $spare_roundings) * high_unit + s5 * s1 * d1);
low_margin -> r * $high_unit * (1 + d4 - s5 * s3 * (1 + d2) * (1 + d3))
              + ((1 + $spare_roundings) * high_unit + s5 * s1 * d1 * (1 + d3));
residue_margin -> p * $residue_unit * (1 + d4 - s5 * s4)
                  + r * (2 * residue_unit + s5 * s3 * $high_unit * (d2 + (1 + d2) * d3))
                  + ((1 + $spare_residue) * residue_unit - s5 * s1 * d1 * d3);
