// Runs skinning/formula_inl.hpp over a mesh, with a vertex in each lane.
//
// One vector's work is a long chain of dependent steps, and too many for the processor to look
// ahead to the next vector. So each step is a loop of its own, over a block of vectors.

namespace plumbline::simd::PLUMBLINE_TARGET::skin {

inline constexpr std::size_t block_size = 32;

template <class T>
class MeshSkinner {
 public:
  MeshSkinner(const skinning::Mesh<T>& mesh, const Mat4<T>& entries,
              std::span<SkinnedVertex<T>> results)
      : scene_(scene_of<pairs>({column(mesh, 0), column(mesh, 1), column(mesh, 2)}, column(mesh, 3),
                               bone_sizes(entries))),
        mesh_(mesh),
        results_(results) {
    for (std::size_t part = 0; part < bone_parts; ++part) {
      anchors_[part] = anchor_for(part_of(entries, part));
    }
  }

  /// Skins up to a block of whole vectors, and says how many vertices took the single call.
  std::size_t skin(std::size_t first, std::size_t vectors) {
    bool plain = mesh_.influences == usual_influences ? blend<usual_influences>(first, vectors)
                                                      : blend<0>(first, vectors);
    turn(first, vectors);
    plain &= place(first, vectors);
    plain &= finish(first, vectors);
    return plain ? 0 : settle_doubts(first, vectors);
  }

 private:
  static constexpr bool pairs = paired<T>;

  /// What one loop hands to the next.
  struct Work {
    Weights weights;
    Blend<pairs> blend;
    ModelFrame<pairs> model;
    WorldFrame<pairs> world;
    Vec3<Pack> position;
    Pack side;
    Mask sure;
  };

  static Vec3<Pack> column(const skinning::Mesh<T>& mesh, std::size_t j) {
    const auto& rows = mesh.object_to_world.rows;
    return {splat(rows[0][j]), splat(rows[1][j]), splat(rows[2][j])};
  }

  /// Says whether all joints are in the palette. `Influences` is their number for a vertex, or 0
  /// if that is not known to the compiler.
  template <std::size_t Influences>
  PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE bool blend(std::size_t first, std::size_t vectors) {
    const std::size_t count = Influences != 0 ? Influences : mesh_.influences;
    const std::size_t step = count * lane_count;
    const T* weights = &mesh_.weights[first * count];
    const int* joints = &mesh_.joints[first * count];

    JointScan scan = JointScan::start();
    for (std::size_t i = 0; i < vectors; ++i) {
      Mask sure = everywhere();
      work_[i].blend.total = weigh(work_[i].weights, weights + i * step, count, sure);
      work_[i].sure = sure;
      scan.add(joints + i * step, count);
    }

    const bool found = scan.all_below(mesh_.palette.size());
    joints = found ? joints : with_spares(joints, vectors * step);
    const Mat4<T>* palette = mesh_.palette.data();
    for (std::size_t i = 0; i < vectors; ++i) {
      blend_lanes(work_[i].blend, palette, anchors_, joints + i * step, work_[i].weights, count);
    }
    return found;
  }

  /// A copy with 0 for each joint that is not in the palette.
  PLUMBLINE_NOINLINE const int* with_spares(const int* joints, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      joints_[i] = skinning::is_joint(joints[i], mesh_.palette.size()) ? joints[i] : 0;
    }
    return joints_.data();
  }

  PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE void turn(std::size_t first, std::size_t vectors) {
    for (std::size_t i = 0; i < vectors; ++i, first += lane_count) {
      Work& work = work_[i];
      Mask sure = work.sure;
      Vec4<Pack> tangent = load_packed_four(&mesh_.tangents[first].x);
      in_model_space(work.model, scene_, work.blend, load_packed_three(&mesh_.normals[first].x),
                     {tangent.x, tangent.y, tangent.z}, sure);
      work.side = side_of(tangent.w, work.model.orientation, sure);
      work.sure = sure;
    }
  }

  /// Says whether no coordinate is zero. The position fills the wait for the frame's roots.
  PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE bool place(std::size_t first, std::size_t vectors) {
    Mask nonzero = everywhere();
    for (std::size_t i = 0; i < vectors; ++i, first += lane_count) {
      Work& work = work_[i];
      Mask sure = work.sure;
      in_world_space<T>(work.world, scene_, work.model, sure);
      work.position = position<T>(scene_, work.blend, load_packed_three(&mesh_.positions[first].x),
                                  sure, nonzero);
      work.sure = sure;
    }
    return all(nonzero);
  }

  /// Says whether all vertices are sure.
  PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE bool finish(std::size_t first, std::size_t vectors) {
    Mask sure = everywhere();
    SkinnedVertex<T>* results = &results_[first];
    for (std::size_t i = 0; i < vectors; ++i) {
      const Work& work = work_[i];
      store(work.position, normalised(work.world, work.side), results + i * lane_count);
      sure = sure & work.sure;
    }
    return all(sure);
  }

  static void store(const Vec3<Pack>& p, const Frame& f, SkinnedVertex<T>* results) {
    constexpr std::size_t stride = 13;
    static_assert(sizeof(SkinnedVertex<T>) == stride * sizeof(T));
    T* numbers = reinterpret_cast<T*>(results) + 1;
    store_eight({p.x, p.y, p.z, f.normal.x}, {f.normal.y, f.normal.z, f.tangent.x, f.tangent.y},
                numbers, stride);
    store_four({f.tangent.z, f.bitangent.x, f.bitangent.y, f.bitangent.z}, numbers + 8, stride);
    PLUMBLINE_UNROLL(8)
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      results[lane].kind = Kind::ok;
    }
  }

  /// Gives to the single call the vertices that are unsure, or have a bad joint or a zero that is
  /// not a structural one, and counts them.
  PLUMBLINE_NOINLINE std::size_t settle_doubts(std::size_t first, std::size_t vectors) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < vectors * lane_count; ++i) {
      const bool sure = (bits_of(work_[i / lane_count].sure) >> i % lane_count & 1U) != 0;
      const skinning::Vertex<T> vertex = mesh_.vertex(first + i);
      SkinnedVertex<T>& result = results_[first + i];
      if (!sure || !vertex.has_its_bones() || !has_structural_zeros(vertex, result.position)) {
        result = mesh_.skinned(first + i);
        ++count;
      }
    }
    return count;
  }

  Scene<pairs> scene_;
  Bone<Pack> anchors_;
  std::array<Work, block_size / lane_count> work_;
  std::array<int, block_size * most_influences> joints_;
  skinning::Mesh<T> mesh_;
  std::span<SkinnedVertex<T>> results_;
};

/// skinning::skin_mesh.
template <class T>
std::size_t mesh_loop(const skinning::Mesh<T>& mesh, std::span<SkinnedVertex<T>> results) {
  const Mat4<T> entries = largest_entries(mesh.palette);
  if (!exact::Extent<T>(entries, mesh.object_to_world).finite()) {
    return skinning::refuse_all(results);
  }
  if (mesh.influences == 0 || mesh.influences > most_influences || mesh.palette.empty()) {
    return mesh.skin_singly(0, results);
  }

  MeshSkinner<T> skinner(mesh, entries, results);
  const std::size_t end = results.size() - results.size() % lane_count;
  std::size_t hard = 0;
  for (std::size_t first = 0; first < end; first += block_size) {
    hard += skinner.skin(first, std::min(block_size, end - first) / lane_count);
  }
  return hard + mesh.skin_singly(end, results);
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::skin
