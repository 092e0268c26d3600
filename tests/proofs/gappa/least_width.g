# The semi-static filter's guard: a product of as many least widths as the degree is at least
# 2^$quantum. The least width is a power of two, so no rounding takes a magnitude below that.
{ x in [$least, 1] -> $term >= 1b$quantum }
