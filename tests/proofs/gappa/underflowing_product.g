# The plain stage's rule for a product, where the value may underflow and the magnitude is at least
# 2^$quantum. The operands have met a and b roundings. Scaled so that both magnitudes are 1.
roundings = a + b + 1 + $spare_roundings;

a_error = s2 * a * $high_unit;
b_error = s4 * b * $high_unit;
value = s1 * s3 * (1 + d1) + t1 / 1b$quantum;
high_unit = $high_unit * (1 + d2);

margin = roundings * high_unit - s5 * ((s1 + a_error) * (s3 + b_error) - value);
{ $model /\ a in [0, $most_roundings] /\ b in [0, $most_roundings] -> margin >= 0 }

margin -> a * $high_unit * (1 + d2 - s5 * s2 * (s3 + b_error))
          + b * $high_unit * (1 + d2 - s5 * s4 * s1)
          + ((1 + $spare_roundings) * high_unit + s5 * (s1 * s3 * d1 + t1 / 1b$quantum));
