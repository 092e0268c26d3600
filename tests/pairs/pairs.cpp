// Pairs of a fragile and a sound function, which show how sharp and how fair the exact run is.
//
// The line at fault ends in a comment with the word "blame", the pair's name and the kind of cause.
// Where two lines have one, the function's comment says why. The marks state an analysis of the
// code: never move one to where the tool points. They are model-labelled.
//
// The tool was developed against these pairs, so it will do less well on other code.

#include "angles.hpp"
#include "formulas.hpp"
#include "limits.hpp"
#include "measures.hpp"
#include "properties.hpp"
#include "special_cases.hpp"
#include "sse.hpp"
#include "thresholds.hpp"

PLUMBLINE_SUBJECT(mine) {
  pairs::bind_measures(mine);
  pairs::bind_angles(mine);
  pairs::bind_limits(mine);
  pairs::bind_special_cases(mine);
  pairs::bind_thresholds(mine);
  pairs::bind_formulas(mine);
  pairs::bind_algorithms(mine);
#ifdef __SSE2__
  pairs::bind_sse(mine);
#endif
}
