#include "scan/function.hpp"

#include <algorithm>

namespace plumbline::scan {
namespace {

std::vector<const Part*> parts_with(const std::vector<Part>& parts, bool Part::*flag) {
  std::vector<const Part*> chosen;
  for (const Part& part : parts) {
    if (part.*flag) {
      chosen.push_back(&part);
    }
  }
  return chosen;
}

}  // namespace

void Function::lay_out() {
  number_count = 0;
  for (Part& part : parts) {
    part.at = number_count;
    number_count += part.count;
  }
}

std::vector<const Part*> Function::inputs() const { return parts_with(parts, &Part::is_input); }
std::vector<const Part*> Function::outputs() const { return parts_with(parts, &Part::is_output); }

const Part* Function::returned_flag() const {
  const auto found = std::ranges::find_if(parts, [this](const Part& part) {
    return part.sort == Sort::flag && values[part.value].use == Value::Use::result;
  });
  return found == parts.end() ? nullptr : &*found;
}

const Part* Function::status() const {
  const Part& last = parts.back();
  const bool returns_int = last.sort == Sort::integer && last.path.empty() &&
                           values[last.value].use == Value::Use::result;
  return returns_int ? &last : returned_flag();
}

check::Type Function::type() const {
  const auto is_float = [](const Part& part) {
    return part.is_real() && !part.is_indices() && part.real == check::Type::f32;
  };
  return std::ranges::any_of(parts, is_float) ? check::Type::f32 : check::Type::f64;
}

Numbers numbers_of(const Part& part, const Numbers& all) {
  const check::Number* first = all.data() + part.at;
  return part.sort == Sort::list ? Numbers(first + 1, first + 1 + static_cast<std::size_t>(*first))
                                 : Numbers(first, first + part.count);
}

void set_numbers(const Part& part, const Numbers& numbers, Numbers& all) {
  const bool is_list = part.sort == Sort::list;
  all[part.at] = static_cast<check::Number>(numbers.size());
  for (std::size_t i = 0; i < (is_list ? numbers.size() : part.count); ++i) {
    all[part.at + i + (is_list ? 1 : 0)] = check::round_to(part.real, numbers[i]);
  }
}

}  // namespace plumbline::scan
