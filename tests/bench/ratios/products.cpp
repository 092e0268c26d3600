// Products of quaternions, and of matrices with vectors, against GLM.

#include "tests/bench/ratios/ratios.hpp"
#include "tests/bench/ratios/scenes.hpp"
#include "tests/bench/ratios/to_glm.hpp"

namespace plumbline::bench {
namespace {

/// None of this code branches on its data, so few inputs do, and memory hides no difference.
constexpr std::size_t few = 1024;

template <class A, class B>
Pass products(std::vector<A> a, std::vector<B> b) {
  return [a, b, results = std::vector<B>(few)]() mutable {
    for (std::size_t i = 0; i < few; ++i) {
      results[i] = a[i] * b[i];
    }
  };
}

template <class A, class B>
Pass products(A one, std::vector<B> b) {
  return [one, b, results = std::vector<B>(few)]() mutable {
    const A matrix = one;
    for (std::size_t i = 0; i < few; ++i) {
      results[i] = matrix * b[i];
    }
  };
}

template <class T, class Draw>
auto many(Source<T>& source, const Draw& draw) {
  std::vector<decltype(draw(source))> all(few);
  std::generate(all.begin(), all.end(), [&] { return draw(source); });
  return all;
}

/// Our operators are quat_multiply, quat_rotate, transform_2d and transform_3d.
template <class A, class B>
void add_products(const std::string& name, const A& a, const std::vector<B>& b) {
  add(name + "/single", few, [=] { return products(a, b); });
  add(name + "/glm", few, [=] { return products(to_glm(a), to_glm(b)); });
  within(name + "/single", name + "/glm", 1.2);
}

template <class Matrix, class Vector, class Call>
void add_transform(const std::string& name, const Matrix& matrix, const std::vector<Vector>& all,
                   Call call) {
  add_products(name, matrix, all);
  add(name + "/batch", few,
      [=] { return [=, results = all]() mutable { call(matrix, all, results); }; });
  within(name + "/batch", name + "/glm", 1.2);
}

template <class T>
void add_arithmetic(const std::string& type) {
  Source<T> source(Family::random);
  const auto turns = many(source, turn<T>);
  const auto points = many(source, in_ball<T>);
  add_products("quat_multiply/" + type, turns, many(source, turn<T>));
  add_products("quat_rotate/" + type, turns, points);

  const auto homogeneous = many(source, [](Source<T>& s) {
    return Vec4<T>{s.number(), s.number(), s.number(), 1};
  });
  add_transform("transform_2d/" + type, affine_compose_2d<T>({1, 2}, {3, 4}, 5), points,
                [](auto&... all) { return batch::transform_2d(all...); });
  add_transform("transform_3d/" + type, bone(source), homogeneous,
                [](auto&... all) { return batch::transform_3d(all...); });
}

void add_both_types() {
  add_arithmetic<float>("f32");
  add_arithmetic<double>("f64");
}

const Section section(add_both_types);

}  // namespace
}  // namespace plumbline::bench
