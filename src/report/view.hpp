#pragma once

#include "report/content/content.hpp"

namespace plumbline::report {

using View = Report;
inline Report view_of(const format::Json& result) { return report_of(result); }

}  // namespace plumbline::report
