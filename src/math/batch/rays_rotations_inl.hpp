// The vector code of rays_rotations.cpp, for lanes of either type.
//
// Each kernel writes a vector's worth of results, and says which of them count.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// As many results as a word has bits.
inline constexpr std::size_t block_size = 64;

template <class T>
Pack take(std::span<const T> all, std::size_t first) {
  return load_pack(&all[first]);
}

template <class T>
Vec3<Pack> take(std::span<const Vec3<T>> all, std::size_t first) {
  return load_packed_three(&all[first].x);
}

template <class T>
Quat<Pack> take(std::span<const Quat<T>> all, std::size_t first) {
  Vec4<Pack> q = load_packed_four(&all[first].x);
  return {q.x, q.y, q.z, q.w};
}

template <class T>
Vec3<Pack> take(const Vec3<T>& one, std::size_t /*first*/) {
  return {splat(one.x), splat(one.y), splat(one.z)};
}

inline Pack take(double one, std::size_t /*first*/) { return splat(one); }

/// The single call takes every ray that does not surely miss.
template <class Hit>
Mask write_misses(Hit* hits, Mask misses) {
  static constexpr auto none = batch::all_of_kind<Hit, lane_count>(Kind::none);
  std::memcpy(hits, none.data(), sizeof none);
  return misses;
}

template <class T>
Mask fill_lanes(TriangleHit<T>* hits, const Vec3<Pack>& o, const Vec3<Pack>& d, const Vec3<Pack>& a,
                const Vec3<Pack>& b, const Vec3<Pack>& c) {
  return write_misses(hits, misses_triangle(o, d, a, b, c));
}

template <class T>
Mask fill_lanes(BoxHit<T>* hits, const Vec3<Pack>& o, const Vec3<Pack>& d, const Vec3<Pack>& min,
                const Vec3<Pack>& max) {
  RayAxis along_x(o.x, d.x);
  RayAxis along_y(o.y, d.y);
  RayAxis along_z(o.z, d.z);
  Slab x(along_x, min.x, max.x);
  Slab y(along_y, min.y, max.y);
  Slab z(along_z, min.z, max.z);
  const Mask moving = ~(along_x.still & along_y.still & along_z.still);
  return write_misses(
      hits, moving & x.valid & y.valid & z.valid &
                leaves_before_entering({x.enter, y.enter, z.enter}, {x.exit, y.exit, z.exit}));
}

template <class T>
Mask fill_lanes(SphereHit<T>* hits, const Vec3<Pack>& o, const Vec3<Pack>& d,
                const Vec3<Pack>& center, Pack radius) {
  return write_misses(hits, misses_sphere(o, d, center, radius));
}

template <class T>
void write_turns(QuatResult<T>* results, const Quat<Pack>& q) {
  store_four({q.x, q.y, q.z, q.w}, &results->q.x, sizeof *results / sizeof(T));
  PLUMBLINE_UNROLL(16)
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    results[lane].kind = Kind::ok;
  }
}

/// quat_normalize.
template <class T>
Mask fill_lanes(QuatResult<T>* results, const Quat<Pack>& q) {
  write_turns(results, at_unit_length(q));
  return is_ordinary(squared_length(q));
}

/// affine_compose_3d. Putting each matrix together first, to store it in order, is slower.
template <class T>
Mask fill_lanes(Mat4<T>* results, const Vec3<Pack>& translation, const Vec3<Pack>& scale,
                const Quat<Pack>& rotation) {
  Mat3<Pack> turn = matrix_of(rotation);
  store_four(composed_row(turn, 0, scale, translation.x), results->rows[0], 16);
  store_four(composed_row(turn, 1, scale, translation.y), results->rows[1], 16);
  store_four(composed_row(turn, 2, scale, translation.z), results->rows[2], 16);

  constexpr std::array<T, 4> last{0, 0, 0, 1};
  PLUMBLINE_UNROLL(16)
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    std::memcpy(results[lane].rows[3], last.data(), sizeof last);
  }
  return everywhere();
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
