// A matrix times many vectors, with the same order of operations as <plumbline/transform.hpp>.

namespace plumbline::simd::PLUMBLINE_TARGET {

// Each fills whole vectors' worth of `results`, and says how many that is. The matrix is a copy, so
// that the compiler need not read it again after every store.

template <class T>
std::size_t transform_loop(Mat3<T> matrix, std::span<const Vec3<T>> all,
                           std::span<Vec3<T>> results) {
  const hn::ScalableTag<T> tag;
  std::size_t first = 0;
  for (; first + hn::Lanes(tag) <= results.size(); first += hn::Lanes(tag)) {
    hn::Vec<decltype(tag)> x, y, w;
    hn::LoadInterleaved3(tag, &all[first].x, x, y, w);

    std::array<decltype(x), 3> rows;
    PLUMBLINE_UNROLL(3)
    for (std::size_t i = 0; i < 3; ++i) {
      const T* row = matrix.rows[i];
      rows[i] = hn::Set(tag, row[0]) * x + hn::Set(tag, row[1]) * y + hn::Set(tag, row[2]) * w;
    }
    hn::StoreInterleaved3(rows[0], rows[1], rows[2], tag, &results[first].x);
  }
  return first;
}

template <class T>
std::size_t transform_loop(Mat4<T> matrix, std::span<const Vec4<T>> all,
                           std::span<Vec4<T>> results) {
  const hn::ScalableTag<T> tag;
  std::size_t first = 0;
  for (; first + hn::Lanes(tag) <= results.size(); first += hn::Lanes(tag)) {
    hn::Vec<decltype(tag)> x, y, z, w;
    hn::LoadInterleaved4(tag, &all[first].x, x, y, z, w);

    std::array<decltype(x), 4> rows;
    PLUMBLINE_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
      const T* row = matrix.rows[i];
      rows[i] = (hn::Set(tag, row[0]) * x + hn::Set(tag, row[1]) * y) +
                (hn::Set(tag, row[2]) * z + hn::Set(tag, row[3]) * w);
    }
    hn::StoreInterleaved4(rows[0], rows[1], rows[2], rows[3], tag, &results[first].x);
  }
  return first;
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
