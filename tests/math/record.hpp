// Any results as flat lists, so that one comparison serves them all. C++17.
#pragma once

#include <cstdint>
#include <cstring>
#include <plumbline/math.hpp>
#include <vector>

namespace plumbline::testing {

template <class Type, class Function>
constexpr bool accepts(Function /*function*/) {
  return std::is_invocable_v<Function, const Type&>;
}

/// Whether the expression compiles for an `it` of that type.
#define HAS(Type, expression) accepts<Type>([](const auto& it) -> decltype(void(expression)) {})

struct Record {
  std::vector<Kind> kinds;
  std::vector<double> numbers;

  template <class... Parts>
  void add(const Parts&... parts) {
    (add_one(parts), ...);
  }

  /// Bits tell the two zeros apart.
  [[nodiscard]] std::vector<std::uint64_t> bits() const {
    std::vector<std::uint64_t> result(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      std::memcpy(&result[i], &numbers[i], sizeof(double));
    }
    return result;
  }

 private:
  template <class Part>
  void add_one(const Part& part) {
    if constexpr (std::is_same_v<Part, Kind>) {
      kinds.push_back(part);
    } else if constexpr (std::is_arithmetic_v<Part>) {
      numbers.push_back(static_cast<double>(part));
    } else if constexpr (HAS(Part, std::begin(it))) {
      for (const auto& element : part) {
        add(element);
      }
    } else if constexpr (HAS(Part, it.kind)) {
      add(part.kind);
      add_fields(part);
    } else if constexpr (HAS(Part, it.rows)) {
      add(part.rows);
    } else if constexpr (HAS(Part, it.derivative)) {
      add(part.point, part.derivative);
    } else if constexpr (HAS(Part, it.w)) {
      add(part.x, part.y, part.z, part.w);
    } else if constexpr (HAS(Part, it.z)) {
      add(part.x, part.y, part.z);
    } else {
      add(part.x, part.y);
    }
  }

  template <class Result>
  void add_fields(const Result& r) {
    if constexpr (HAS(Result, it.point1)) {
      add(r.s, r.t, r.point1, r.point2, r.distance);
    } else if constexpr (HAS(Result, it.t + it.distance)) {
      add(r.t, r.point, r.distance);
    } else if constexpr (HAS(Result, it.distance)) {
      add(r.point, r.distance);
    } else if constexpr (HAS(Result, it.u) && !HAS(Result, it.t)) {
      add(r.u, r.v);
    } else if constexpr (HAS(Result, it.end)) {
      add(r.s, r.t, r.point, r.end);
    } else if constexpr (HAS(Result, it.s)) {
      add(r.s, r.t, r.point);
    } else if constexpr (HAS(Result, it.u)) {
      add(r.t, r.u, r.v);
    } else if constexpr (HAS(Result, it.t + it.point.x)) {
      add(r.t, r.point);
    } else if constexpr (HAS(Result, it.t + it.normal.x)) {
      add(r.t, r.normal);
    } else if constexpr (HAS(Result, it.centroid)) {
      add(r.area, r.centroid);
    } else if constexpr (HAS(Result, it.area)) {
      add(r.normal, r.area);
    } else if constexpr (HAS(Result, it.twist)) {
      add(r.swing, r.twist);
    } else if constexpr (HAS(Result, it.tip)) {
      add(r.middle, r.tip);
    } else if constexpr (HAS(Result, it.t_exit)) {
      add(r.t_enter, r.t_exit);
    } else if constexpr (HAS(Result, it.axis)) {
      add(r.axis, r.angle);
    } else if constexpr (HAS(Result, it.scale)) {
      add(r.translation, r.scale, r.rotation);
    } else if constexpr (HAS(Result, it.min)) {
      add(r.min, r.max);
    } else if constexpr (HAS(Result, it.position)) {
      add(r.position, r.normal, r.tangent, r.bitangent);
    } else if constexpr (HAS(Result, it.bitangent)) {
      add(r.tangent, r.bitangent);
    } else if constexpr (HAS(Result, it.error)) {
      add(r.error, r.iterations);
    } else {
      const auto& [kind, value] = r;
      add(value);
    }
  }
};

#undef HAS

template <class... Parts>
Record record(const Parts&... parts) {
  Record result;
  result.add(parts...);
  return result;
}

}  // namespace plumbline::testing
