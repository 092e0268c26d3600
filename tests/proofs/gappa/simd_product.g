# product_rule, for any operands: a and b roundings, and residues of p and q. Scaled so that both
# magnitudes are 1. The code's rule is never below the one here.
roundings = a + b + 1 + $spare_roundings;
residue = p + q + a * b + a + 2 * b + 2 + $spare_residue;

a_high = s1;
a_error = s2 * a * $high_unit;
a_low = s3 * a * $high_unit;
a_residue = s4 * p * $residue_unit;
b_high = s5;
b_error = s6 * b * $high_unit;
b_low = s7 * b * $high_unit;
b_residue = s8 * q * $residue_unit;

high = a_high * b_high * (1 + d1);
lost = a_high * b_high - high;
low = (a_low * b_high + (a_high * b_low + lost) * (1 + d2)) * (1 + d3);
high_unit = $high_unit * (1 + d4);
residue_unit = $residue_unit * (1 + d4);

high_margin = roundings * high_unit - s9 * ((a_high + a_error) * (b_high + b_error) - high);
low_margin = roundings * high_unit - s9 * low;
residue_margin = residue * residue_unit
  - s9 * ((a_high + a_low + a_residue) * (b_high + b_low + b_residue) - high - low);
{ $model /\ a in [0, $most_roundings] /\ b in [0, $most_roundings]
  /\ p in [0, $most_residue] /\ q in [0, $most_residue] ->
  high_margin >= 0 /\ low_margin >= 0 /\ residue_margin >= 0 }

high_margin -> a * $high_unit * (1 + d4 - s9 * s2 * (b_high + b_error))
               + b * $high_unit * (1 + d4 - s9 * s6 * a_high)
               + ((1 + $spare_roundings) * high_unit + s9 * s1 * s5 * d1);
low_margin -> a * $high_unit * (1 + d4 - s9 * s3 * b_high * (1 + d3))
              + b * $high_unit * (1 + d4 - s9 * s7 * a_high * (1 + d2) * (1 + d3))
              + ((1 + $spare_roundings) * high_unit + s9 * s1 * s5 * d1 * (1 + d2) * (1 + d3));
residue_margin -> p * $residue_unit * (1 + d4 - s9 * s4 * (b_high + b_low + b_residue))
                  + q * $residue_unit * (1 + d4 - s9 * s8 * (a_high + a_low))
                  + a * b * (residue_unit - s9 * s3 * s7 * $high_unit * $high_unit)
                  + a * (residue_unit + s9 * s3 * $high_unit * b_high * d3)
                  + b * (2 * residue_unit + s9 * s7 * $high_unit * a_high * (d2 + (1 + d2) * d3))
                  + ((2 + $spare_residue) * residue_unit - s9 * s1 * s5 * d1 * (d2 + (1 + d2) * d3));
