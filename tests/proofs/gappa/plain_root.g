# Plain's root. Scaled so that the square's estimate is 1; the true root is x. The root's own rounding
# is covered by the one that rounding_test.g has to spare.
root = 1 + d1;
off = (x * x - 1) / e;
bound = $inherited * e / root * (1 + d2) * (1 + d3) + $u * root;
margin = $handed * bound - s1 * (x - root);
{ $model /\ x in [0, 1b1024] /\ e in [1b-4000, 1b1024] /\ |off| <= $kept -> margin >= 0 }

margin -> e * ($handed * $inherited / root * (1 + d2) * (1 + d3) - s1 * off / (x + 1))
          + ($handed * $u * root + s1 * d1);
