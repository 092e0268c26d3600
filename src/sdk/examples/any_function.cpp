#include <plumbline/sdk.hpp>

#include "engine.hpp"

using namespace plumbline::roles;

PLUMBLINE_SUBJECT(mine) {
  mine.check("meets_circle", meets_circle, point("o"), unit("d"), point("center"), length("r"));
}
