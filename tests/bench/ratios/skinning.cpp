// Skinning against the textbook's loop in GLM.

#include "tests/bench/ratios/ratios.hpp"
#include "tests/bench/ratios/scenes.hpp"
#include "tests/bench/ratios/to_glm.hpp"
#include "tests/bench/ratios/vector_sets.hpp"

namespace plumbline::bench {
namespace {

constexpr std::size_t vertex_count = 1 << 14;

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
Pass in_batch(std::size_t bones, batch::Simd simd) {
  return [mesh = Mesh<T>(vertex_count, bones), simd]() mutable {
    const batch::ForcedSimd forced(simd);
    mesh.skin();
  };
}

template <class T>
Pass one_by_one(std::size_t bones) {
  return [mesh = Mesh<T>(vertex_count, bones)]() mutable {
    for (std::size_t i = 0; i < vertex_count; ++i) {
      mesh.results[i] = mesh.skin_one(i);
    }
  };
}

template <class T>
void add_skinning(const std::string& type) {
  // Each vertex's joints are scattered over the whole palette.
  for (const std::size_t bones : {64, 256, 257, 1000, 10'000}) {
    const std::string work = "skinning/" + type + "/" + std::to_string(bones);
    add(work + "/glm", vertex_count, [=] { return TextbookMesh(Mesh<T>(vertex_count, bones)); });

    for (const batch::Simd simd : vector_sets()) {
      const std::string name = work + "/batch_" + std::string(name_of(simd));
      add(name, vertex_count, [=] { return in_batch<T>(bones, simd); });
      faster(name, work + "/glm", std::is_same_v<T, float> ? 5 : 3);
    }

    // The single call reads the whole palette, so its target is for that of a character.
    if (bones == 64 || bones == 256) {
      add(work + "/single", vertex_count, [=] { return one_by_one<T>(bones); });
      within(work + "/single", work + "/glm", bones == 64 ? 4 : 0);
    }
  }
}

void add_meshes() {
  add_skinning<float>("f32");
  add_skinning<double>("f64");
}

const Section section(add_meshes);

}  // namespace
}  // namespace plumbline::bench
