// Skinning, quaternions and transforms against GLM, in its default configuration.

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "tests/bench/ratios.hpp"
#include "tests/bench/scenes.hpp"

namespace plumbline::bench {
namespace {

/// None of this code branches on its data, so few inputs do, and memory hides no difference.
constexpr std::size_t few = 1024;
constexpr std::size_t vertex_count = 1 << 14;
constexpr std::size_t bone_count = 64;

template <class T>
glm::vec<3, T> to_glm(const Vec3<T>& v) {
  return {v.x, v.y, v.z};
}

template <class T>
glm::vec<4, T> to_glm(const Vec4<T>& v) {
  return {v.x, v.y, v.z, v.w};
}

template <class T>
glm::qua<T> to_glm(const Quat<T>& q) {
  return {q.w, q.x, q.y, q.z};
}

template <class T, std::size_t N>
auto to_glm(const Mat<T, N>& matrix) {
  constexpr int size = N;
  glm::mat<size, size, T> result{};
  for (int i = 0; i < size * size; ++i) {
    result[i % size][i / size] = matrix.rows[i / size][i % size];
  }
  return result;
}

template <class X>
auto to_glm(const std::vector<X>& all) {
  std::vector<decltype(to_glm(X{}))> result;
  result.reserve(all.size());
  for (const X& x : all) {
    result.push_back(to_glm(x));
  }
  return result;
}

/// The published listing, with the number of influences known to the compiler.
template <class T>
class TextbookMesh {
 public:
  explicit TextbookMesh(const Mesh<T>& mesh)
      : positions_(to_glm(mesh.positions)),
        normals_(to_glm(mesh.normals)),
        tangents_(to_glm(mesh.tangents)),
        joints_(mesh.joints),
        weights_(mesh.weights),
        palette_(to_glm(mesh.palette)),
        object_to_world_(to_glm(mesh.object_to_world)),
        results_(mesh.results.size()) {}

  [[gnu::flatten]] void operator()() {
    for (std::size_t i = 0; i < results_.size(); ++i) {
      results_[i] = skinned(i);
    }
  }

 private:
  using V3 = glm::vec<3, T>;
  using V4 = glm::vec<4, T>;
  using M3 = glm::mat<3, 3, T>;
  using M4 = glm::mat<4, 4, T>;

  [[nodiscard]] std::array<V3, 4> skinned(std::size_t vertex) const {
    V4 model(0);
    M3 blended(0);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Mesh<T>::influences; ++i) {
      const std::size_t at = Mesh<T>::influences * vertex + i;
      const M4& matrix = palette_[static_cast<std::size_t>(joints_[at])];
      model += weights_[at] * (matrix * V4(positions_[vertex], 1));
      blended += weights_[at] * M3(matrix);
    }

    M3 linear = M3(object_to_world_) * blended;
    V3 normal = glm::normalize(glm::transpose(glm::inverse(linear)) * normals_[vertex]);
    V3 candidate = linear * V3(tangents_[vertex]);
    V3 tangent = glm::normalize(candidate - normal * glm::dot(normal, candidate));
    return {V3(object_to_world_ * model), normal, tangent,
            glm::cross(normal, tangent) * tangents_[vertex].w};
  }

  std::vector<V3> positions_, normals_;
  std::vector<V4> tangents_;
  std::vector<int> joints_;
  std::vector<T> weights_;
  std::vector<M4> palette_;
  M4 object_to_world_;
  std::vector<std::array<V3, 4>> results_;
};

template <class T>
void add_skinning(const std::string& type) {
  const std::string name = "skinning/" + type;
  add(name + "/batch", vertex_count,
      [] { return [mesh = Mesh<T>(vertex_count, bone_count)]() mutable { mesh.skin(); }; });
  add(name + "/single", few, [] {
    return [mesh = Mesh<T>(few, bone_count)]() mutable {
      for (std::size_t i = 0; i < few; ++i) {
        mesh.results[i] = mesh.skin_one(i);
      }
    };
  });
  add(name + "/glm", vertex_count, [] { return TextbookMesh(Mesh<T>(vertex_count, bone_count)); });
  faster(name + "/batch", name + "/glm", 5);
  faster(name + "/batch", name + "/single", 0);
}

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

void add_motion() {
  add_skinning<float>("f32");
  add_skinning<double>("f64");
  add_arithmetic<float>("f32");
  add_arithmetic<double>("f64");
}

const Section section(add_motion);

}  // namespace
}  // namespace plumbline::bench
