// Private: reads and writes the numbers of any type that type_info.hpp can describe, in the order
// of its members.
//
// In the exact build a real number is a signalling NaN that stands for another, so real numbers are
// only ever copied and cast here.
#pragma once

#include <plumbline/sdk/types/type_info.hpp>

namespace plumbline::sdk {

/// Zero, even for a declared type whose default constructor is missing or sets nothing.
template <class X>
X blank() {
  if constexpr (has_converter<X>) {
    return Converter<X>::from(OursFor<X>{});
  } else {
    return X();
  }
}

/// Calls `sink.number(x)` for each number, and before those of a list `sink.list(count)`.
template <class X, class Sink>
void give_numbers(const X& value, Sink& sink) {
  if constexpr (is_number<X>) {
    sink.number(value);
  } else if constexpr (has_converter<X>) {
    X copy = value;
    sdk::give_numbers(Converter<X>::to(copy), sink);
  } else if constexpr (info_of<X>.is_list() || info_of<X>.category == Category::array) {
    if constexpr (info_of<X>.is_list()) {
      sink.list(value.size() * info_of<X>.count);
    }
    for (const typename Items<X>::Item& item : value) {
      sdk::give_numbers(item, sink);
    }
  } else {
    sdk::use_members(value, [&](const auto&... member) { (sdk::give_numbers(member, sink), ...); });
  }
}

/// The reverse. `source.list()` is the count of a list's numbers. Any that are too few for a last
/// item, such as the fourth index in a list of triangles, are passed over.
template <class X, class Source>
void take_numbers(X& value, Source& source) {
  if constexpr (is_number<X>) {
    source.number(value);
  } else if constexpr (has_converter<X>) {
    OursFor<X> ours{};
    sdk::take_numbers(ours, source);
    value = Converter<X>::from(ours);
  } else if constexpr (info_of<X>.is_list()) {
    const std::size_t count = source.list();
    value.clear();
    value.reserve(count / info_of<X>.count);
    while (value.size() < count / info_of<X>.count) {
      auto item = blank<typename X::value_type>();
      sdk::take_numbers(item, source);
      value.push_back(item);
    }
    source.skip(count % info_of<X>.count);
  } else if constexpr (info_of<X>.category == Category::array) {
    for (auto& item : value) {
      sdk::take_numbers(item, source);
    }
  } else {
    sdk::use_members(value, [&](auto&... member) { (sdk::take_numbers(member, source), ...); });
  }
}

}  // namespace plumbline::sdk
