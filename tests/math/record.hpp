// Any results as flat lists, so that one comparison serves them all.
#pragma once

#include <bit>
#include <cstdint>
#include <plumbline/math.hpp>
#include <vector>

namespace plumbline::testing {

struct Record {
  std::vector<Kind> kinds;
  std::vector<double> numbers;

  template <class... Parts>
  void add(const Parts&... parts) {
    (add_one(parts), ...);
  }

  /// Bits tell the two zeros apart.
  [[nodiscard]] std::vector<std::uint64_t> bits() const {
    std::vector<std::uint64_t> result;
    result.reserve(numbers.size());
    for (const double x : numbers) {
      result.push_back(std::bit_cast<std::uint64_t>(x));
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
    } else if constexpr (requires { std::begin(part); }) {
      for (const auto& element : part) {
        add(element);
      }
    } else if constexpr (requires { part.kind; }) {
      add(part.kind);
      add_fields(part);
    } else if constexpr (requires { part.rows; }) {
      add(part.rows);
    } else if constexpr (requires { part.derivative; }) {
      add(part.point, part.derivative);
    } else if constexpr (requires { part.w; }) {
      add(part.x, part.y, part.z, part.w);
    } else if constexpr (requires { part.z; }) {
      add(part.x, part.y, part.z);
    } else {
      add(part.x, part.y);
    }
  }

  template <class Result>
  void add_fields(const Result& r) {
    if constexpr (requires { r.point1; }) {
      add(r.s, r.t, r.point1, r.point2, r.distance);
    } else if constexpr (requires { r.t + r.distance; }) {
      add(r.t, r.point, r.distance);
    } else if constexpr (requires { r.distance; }) {
      add(r.point, r.distance);
    } else if constexpr (
        requires { r.u; } && !requires { r.t; }) {
      add(r.u, r.v);
    } else if constexpr (requires { r.end; }) {
      add(r.s, r.t, r.point, r.end);
    } else if constexpr (requires { r.s; }) {
      add(r.s, r.t, r.point);
    } else if constexpr (requires { r.u; }) {
      add(r.t, r.u, r.v);
    } else if constexpr (requires { r.t + r.point.x; }) {
      add(r.t, r.point);
    } else if constexpr (requires { r.t + r.normal.x; }) {
      add(r.t, r.normal);
    } else if constexpr (requires { r.centroid; }) {
      add(r.area, r.centroid);
    } else if constexpr (requires { r.area; }) {
      add(r.normal, r.area);
    } else if constexpr (requires { r.twist; }) {
      add(r.swing, r.twist);
    } else if constexpr (requires { r.tip; }) {
      add(r.middle, r.tip);
    } else if constexpr (requires { r.t_exit; }) {
      add(r.t_enter, r.t_exit);
    } else if constexpr (requires { r.axis; }) {
      add(r.axis, r.angle);
    } else if constexpr (requires { r.scale; }) {
      add(r.translation, r.scale, r.rotation);
    } else if constexpr (requires { r.min; }) {
      add(r.min, r.max);
    } else if constexpr (requires { r.position; }) {
      add(r.position, r.normal, r.tangent, r.bitangent);
    } else if constexpr (requires { r.bitangent; }) {
      add(r.tangent, r.bitangent);
    } else if constexpr (requires { r.error; }) {
      add(r.error, r.iterations);
    } else {
      const auto& [kind, value] = r;
      add(value);
    }
  }
};

template <class... Parts>
Record record(const Parts&... parts) {
  Record result;
  result.add(parts...);
  return result;
}

}  // namespace plumbline::testing
