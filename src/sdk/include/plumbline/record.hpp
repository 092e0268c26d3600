// Records a running program's calls, for `plumbline audit recorded --input FILE`. C++17, and it
// uses nothing but the standard library. What this file declares is public.
#pragma once

#include <plumbline/ops.hpp>
#include <plumbline/sdk/case_line.hpp>

namespace plumbline {

/// Writes one call as a line of `file`. `result` is anything that a bound function may return.
///
///     plumbline::record<plumbline::ops::Orient2d, float>(file, {{0, 0}, {1, 0}, {x, y}}, area);
///
/// Several threads may share the file. False if it is null, or if the line could not be written.
template <class Op, class T, class Result>
bool record(std::FILE* file, typename Op::template In<T> in, const Result& result) {
  typename Op::template Out<T> out;
  sdk::fill(out, result);
  const std::string line = sdk::case_line<Op, T>(in, out);
  return file != nullptr && std::fwrite(line.data(), 1, line.size(), file) == line.size();
}

}  // namespace plumbline
