#include "scan/writing/helpers.hpp"

#include <array>
#include <string_view>

namespace plumbline::scan {
namespace {

struct Helper {
  std::string_view name, code;
};

/// Each comes after those that it calls.
constexpr auto helpers = std::to_array<Helper>({
    // Copying between your types and ours.
    {"put", R"(
/// Copies our numbers over the first of yours, or over a private member at that many bytes.
template <class Yours, class Ours>
void put(Yours& yours, const Ours& ours, std::size_t offset = 0) {
  std::memcpy(reinterpret_cast<char*>(&yours) + offset, &ours, sizeof ours);
})"},
    {"get", R"(
/// Our copy of the first of your numbers.
template <class Ours, class Yours>
Ours get(const Yours& yours, std::size_t offset = 0) {
  Ours ours;
  std::memcpy(&ours, reinterpret_cast<const char*>(&yours) + offset, sizeof ours);
  return ours;
})"},
    {"zero", R"(
/// Whatever its constructors are.
template <class Yours>
Yours zero() {
  alignas(Yours) static const char bytes[sizeof(Yours)]{};
  return *reinterpret_cast<const Yours*>(bytes);
})"},
    {"as", R"(
/// A value of your type with our numbers.
template <class Yours, class Ours>
Yours as(const Ours& ours) {
  Yours yours = pl::zero<Yours>();
  pl::put(yours, ours);
  return yours;
})"},

    // Conventions, as in conversions.hpp.
    {"transposed", R"(
/// Ours are stored by rows, and act on column vectors.
template <class T, std::size_t N>
Mat<T, N> transposed(const Mat<T, N>& m) {
  Mat<T, N> result{};
  for (std::size_t i = 0; i < N * N; ++i) result.rows[i / N][i % N] = m.rows[i % N][i / N];
  return result;
})"},
    {"embedded", R"(
template <class T>
Mat4<T> embedded(const Mat3<T>& m) {
  Mat4<T> result{};
  for (int i = 0; i < 9; ++i) result.rows[i / 3][i % 3] = m.rows[i / 3][i % 3];
  result.rows[3][3] = 1;
  return result;
})"},
    {"upper_left", R"(
template <class T>
Mat3<T> upper_left(const Mat4<T>& m) {
  Mat3<T> result{};
  for (int i = 0; i < 9; ++i) result.rows[i / 3][i % 3] = m.rows[i / 3][i % 3];
  return result;
})"},
    {"padded", R"(
template <class T>
std::array<T, 12> padded(const Mat3<T>& m) {
  std::array<T, 12> result{};
  for (int i = 0; i < 9; ++i) result[i / 3 * 4 + i % 3] = m.rows[i / 3][i % 3];
  return result;
})"},
    {"unpadded", R"(
template <class T>
Mat3<T> unpadded(const std::array<T, 12>& m) {
  return {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}};
})"},
    {"matrix_of", R"(
/// Computed in more precision than the matrix has.
template <class T>
Mat3<T> matrix_of(const Quat<T>& q) {
  const long double x = q.x, y = q.y, z = q.z, w = q.w, s = 2 / (x * x + y * y + z * z + w * w);
  return {{{T(1 - s * (y * y + z * z)), T(s * (x * y - z * w)), T(s * (x * z + y * w))},
           {T(s * (x * y + z * w)), T(1 - s * (x * x + z * z)), T(s * (y * z - x * w))},
           {T(s * (x * z - y * w)), T(s * (y * z + x * w)), T(1 - s * (x * x + y * y))}}};
})"},
    {"w_first", R"(
template <class T>
Quat<T> w_first(const Quat<T>& q) { return {q.w, q.x, q.y, q.z}; })"},
    {"w_last", R"(
template <class T>
Quat<T> w_last(const Quat<T>& q) { return {q.y, q.z, q.w, q.x}; })"},
    {"reversed", R"(
/// The opposite turn. Its angles in our order, negated, are the turn's own in the other order.
template <class T>
Quat<T> reversed(const Quat<T>& q) { return {-q.x, -q.y, -q.z, q.w}; })"},
    {"other_side", R"(
/// Between normal . x + d = 0, which is ours, and normal . x = d.
template <class T>
Plane<T> other_side(const Plane<T>& p) { return {p.normal, -p.d}; })"},
    {"times", R"(
template <class T>
T times(T x, long double factor) { return T(x * factor); }
template <class T>
Vec3<T> times(const Vec3<T>& v, long double f) { return {T(v.x * f), T(v.y * f), T(v.z * f)}; })"},
    {"squared", R"(
template <class T>
T squared(T x) { return x * x; })"},
    {"along", R"(
/// The t for which o + t d is nearest to the point.
template <class T>
T along(const Vec3<T>& point, const Vec3<T>& o, const Vec3<T>& d) {
  const long double x = d.x, y = d.y, z = d.z, one = 1;
  return T((x * (one * point.x - o.x) + y * (one * point.y - o.y) + z * (one * point.z - o.z)) /
           (x * x + y * y + z * z));
})"},
    {"sort", R"(
/// Makes the lower and the upper corner of a box from any two opposite corners.
template <class T>
void sort(T& low, T& high) {
  if constexpr (std::is_floating_point_v<T>) {
    if (high < low) std::swap(low, high);
  } else {
    pl::sort(low.x, high.x);
    pl::sort(low.y, high.y);
    if constexpr (sizeof(T) > 2 * sizeof(low.x)) pl::sort(low.z, high.z);
  }
})"},
    {"is_finite", R"(
template <class T, class Ours>
bool is_finite(const Ours& ours) {
  T numbers[sizeof ours / sizeof(T)];
  pl::put(numbers, ours);
  for (const T x : numbers) {
    if (!std::isfinite(x)) return false;
  }
  return true;
}
template <class T, class Item>
bool is_finite(const std::vector<Item>& list) {
  for (const Item& item : list) {
    if (!pl::is_finite<T>(item)) return false;
  }
  return true;
})"},

    // Lists.
    {"from_list", R"(
template <class Ours, class T>
Ours from_list(const std::vector<T>& list) {
  Ours ours{};
  std::memcpy(&ours, list.data(), sizeof ours);
  return ours;
})"},
    {"to_list", R"(
template <class T, class Ours>
std::vector<T> to_list(const Ours& ours) {
  std::vector<T> list(sizeof ours / sizeof(T));
  std::memcpy(list.data(), &ours, sizeof ours);
  return list;
})"},
    {"from_rows", R"(
template <std::size_t N, class T>
Mat<T, N> from_rows(const ops::Rows<T>& rows) {
  Mat<T, N> m{};
  for (std::size_t i = 0; i < N * N; ++i) m.rows[i / N][i % N] = rows[i / N][i % N];
  return m;
})"},
    {"to_rows", R"(
template <class T, std::size_t N>
ops::Rows<T> to_rows(const Mat<T, N>& m) {
  ops::Rows<T> rows;
  for (const auto& row : m.rows) rows.emplace_back(row, row + N);
  return rows;
})"},
    {"list_as", R"(
/// The same numbers, in items of another type.
template <class To, class List>
std::vector<To> list_as(const List& list) {
  std::vector<To> result(list.size(), pl::zero<To>());
  for (std::size_t i = 0; i < result.size(); ++i) {
    std::memcpy(reinterpret_cast<char*>(&result[i]), &list[i], (std::min)(sizeof(To), sizeof list[i]));
  }
  return result;
})"},
    {"room", R"(
/// Every bit is set, so that an index that was not written is -1.
template <class Item>
std::vector<Item> room(std::size_t count) {
  std::vector<Item> items(count, pl::zero<Item>());
  for (Item& item : items) std::memset(reinterpret_cast<char*>(&item), 0xFF, sizeof item);
  return items;
})"},
    {"first_of", R"(
template <class Item, class Count>
std::vector<Item> first_of(std::vector<Item> items, Count count) {
  items.resize(count > 0 ? (std::min)(items.size(), std::size_t(count)) : 0);
  return items;
})"},
    {"indices", R"(
/// As far as they were written.
template <class Item>
std::vector<int> indices(const std::vector<Item>& items) {
  std::vector<int> all;
  for (const Item& item : items) {
    if constexpr (std::is_integral_v<Item>) {
      all.push_back(item == Item(-1) ? -1 : int(item));
    } else {
      for (const int index : pl::get<std::array<int, 3>>(item)) all.push_back(index);
    }
  }
  while (!all.empty() && all.back() == -1) all.pop_back();
  return all;
})"},
    {"numbered", R"(
/// Each corner, with its ring's number for a z.
template <class T, class Yours>
std::vector<Vec3<T>> numbered(const Yours& rings) {
  std::vector<Vec3<T>> corners;
  for (std::size_t i = 0; i < rings.size(); ++i) {
    for (const Vec2<T>& p : pl::list_as<Vec2<T>>(rings[i])) corners.push_back({p.x, p.y, T(i)});
  }
  return corners;
})"},
    {"rings_of", R"(
template <class T>
ops::Rings<T> rings_of(const std::vector<Vec3<T>>& corners) {
  ops::Rings<T> rings;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (i == 0 || corners[i].z != corners[i - 1].z) rings.emplace_back();
    rings.back().push_back({corners[i].x, corners[i].y});
  }
  return rings;
})"},
    {"triples", R"(
inline std::vector<std::array<int, 3>> triples(const std::vector<int>& all) {
  std::vector<std::array<int, 3>> result;
  for (std::size_t i = 2; i < all.size(); i += 3) result.push_back({all[i - 2], all[i - 1], all[i]});
  return result;
})"},
    {"ascending", R"(
/// A root that is given twice counts as one.
template <class T>
std::vector<T> ascending(std::vector<T> pair) {
  if (pair.size() == 2 && pair[1] < pair[0]) std::swap(pair[0], pair[1]);
  if (pair.size() == 2 && pair[1] == pair[0]) pair.pop_back();
  return pair;
})"},
    {"distinct", R"(
/// A point that is given twice counts as one.
template <class T>
std::vector<Vec2<T>> distinct(std::vector<Vec2<T>> pair) {
  if (pair.size() == 2 && pair[0].x == pair[1].x && pair[0].y == pair[1].y) pair.pop_back();
  return pair;
})"},

    // Derived inputs, as in recognition/derived_inputs.hpp.
    {"half_sum", R"(
template <class T>
Vec3<T> half_sum(const Vec3<T>& a, const Vec3<T>& b) {
  return {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
})"},
    {"length_of", R"(
template <class T>
long double length_of(const Vec3<T>& v) {
  const long double x = v.x, y = v.y, z = v.z;
  return std::sqrt(x * x + y * y + z * z);
})"},
    {"lengths_of", R"(
template <class T>
Vec3<T> lengths_of(const std::array<Vec3<T>, 3>& v) {
  return {T(pl::length_of(v[0])), T(pl::length_of(v[1])), T(pl::length_of(v[2]))};
})"},
    {"unit_along", R"(
template <class T>
Vec3<T> unit_along(const Vec3<T>& v) { return pl::times(v, 1 / pl::length_of(v)); })"},
    {"frame_of", R"(
/// Its columns are the unit axes.
template <class T>
Mat3<T> frame_of(const std::array<Vec3<T>, 3>& v) {
  const Vec3<T> x = pl::unit_along(v[0]), y = pl::unit_along(v[1]), z = pl::unit_along(v[2]);
  return {{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
})"},

    // For the probe alone, which passes every number as a double.
    {"read", R"(
template <class Ours, class T>
Ours read(const double* from) {
  T numbers[sizeof(Ours) / sizeof(T)];
  for (T& x : numbers) x = static_cast<T>(*from++);
  return pl::get<Ours>(numbers);
})"},
    {"write", R"(
template <class T, class Ours>
void write(const Ours& ours, double* to) {
  T numbers[sizeof ours / sizeof(T)];
  pl::put(numbers, ours);
  for (const T x : numbers) *to++ = x;
})"},
    {"read_list", R"(
template <class List, class T>
List read_list(const double* from) {
  using Item = typename List::value_type;
  List list;
  for (int at = 1; at <= from[0]; at += sizeof(Item) / sizeof(T)) list.push_back(pl::read<Item, T>(from + at));
  return list;
})"},
    {"write_list", R"(
template <class T, class Item>
void write_list(const std::vector<Item>& list, double* to, std::size_t room) {
  const std::size_t width = sizeof(Item) / sizeof(T), count = (std::min)(list.size(), room / width);
  to[0] = double(count * width);
  for (std::size_t i = 0; i < count; ++i) pl::write<T>(list[i], to + 1 + i * width);
})"},
});

}  // namespace

std::string helpers_for(const std::string& code) {
  std::string text;
  for (auto helper = helpers.rbegin(); helper != helpers.rend(); ++helper) {
    const std::string name = "pl::" + std::string(helper->name);
    const auto is_named_in = [&](const std::string& caller) {
      return caller.find(name + "(") != std::string::npos ||
             caller.find(name + "<") != std::string::npos;
    };
    if (is_named_in(code) || is_named_in(text)) {
      text.insert(0, std::string(helper->code) + "\n");
    }
  }

  // The inner namespace tells the exact run that these are not the user's, who may have a pl too.
  return "namespace pl {\ninline namespace conversions {\n"
         "using namespace plumbline;\nusing namespace plumbline::roles;\n" +
         text + "}  // namespace conversions\n}  // namespace pl\n";
}

}  // namespace plumbline::scan
