# The sums of Wide and Running. The true error is the operands' plus what the sum discards: for Wide
# two numbers that two_sum gives exactly, for Running one rounding, of a result of size `own`.
#
# In these scripts `s` is the error's sign, a little enlarged for what underflow takes from the bound.
exact_error = s1 * inherited + s2 * own * $discarded;
bound = ($inherited * inherited + $own * own) * (1 + d1) * (1 + d2) * (1 + d3);
margin = $step * bound - s * exact_error;
{ $model /\ |s| <= $enlarged /\ inherited in [0, 1b1024] /\ own in [0, 1b1024] -> margin >= 0 }

margin -> inherited * ($step * $inherited * (1 + d1) * (1 + d2) * (1 + d3) - s * s1)
          + own * ($step * $own * (1 + d1) * (1 + d2) * (1 + d3) - s * s2 * $discarded);
