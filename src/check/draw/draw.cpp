#include "check/draw/draw.hpp"

#include <cmath>
#include <numbers>

#include "oracle/scaling.hpp"

namespace plumbline::check {
namespace {

/// Bits left free above a lattice value, for the sums and factors of a construction.
constexpr int headroom = 7;

/// An integer scene takes no more bits than its world has.
int usable_digits(Type type, const World& world) {
  if (!is_integer(type) || world.is_full()) {
    return digits_of(type);
  }
  return std::clamp(std::ilogb(world.max), headroom + 2, digits_of(type));
}

}  // namespace

Draw::Draw(Type type, World world, std::uint64_t seed) : type_(type), world_(world), state_(seed) {
  // Products of short values are exact, and long ones are where the faults are.
  const int most = usable_digits(type, world) - headroom;
  lattice_bits_ = one_in(2) ? most : integer(2, most);
}

// SplitMix64. A standard engine takes longer to seed than a case takes to check.
std::uint64_t Draw::next() {
  std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

int Draw::integer(int low, int high) {
  return low + static_cast<int>(index(static_cast<std::size_t>(high - low) + 1));
}

Number Draw::real(Number low, Number high) {
  const Number x = low + (high - low) * (static_cast<Number>(next()) * 0x1p-64L);
  return reach_ == 0 ? x : std::clamp(std::rint(4 * x) / 4, low, high);
}

Number Draw::slight() {
  const Number size = real(1, 2) * sign();
  return oracle::scaled(size, -integer(3, digits_of(type_) + 2));
}

Number Draw::coordinate() {
  if (reach_ != 0) {
    return small();
  }
  return is_integer(type_) ? on_lattice(lattice_bits_ + headroom - 2) : round(real(-2, 2));
}

Number Draw::on_lattice(int bits) {
  if (reach_ != 0) {
    return small();
  }
  const Number steps = static_cast<Number>(next() >> (63 - bits)) - oracle::scaled(1.0L, bits);
  return is_integer(type_) || bits <= 3 ? steps : oracle::scaled(steps, -bits);
}

V2 Draw::step2() {
  const V2 v = lattice2();
  return v == V2{} ? step2() : v;
}

V3 Draw::step3() {
  const V3 v = lattice3();
  return v == V3{} ? step3() : v;
}

V3 Draw::coarse3() {
  const int bits = std::max(1, lattice_bits_ / 2 - 1);
  const V3 v{on_lattice(bits), on_lattice(bits), on_lattice(bits)};
  return v == V3{} ? coarse3() : v;
}

V3 Draw::axis() {
  const V3 v = pick<V3>({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  return v * sign() + V3{};
}

V3 Draw::unit3() {
  if (reach_ != 0) {
    return axis();
  }
  const V3 v{real(-1, 1), real(-1, 1), real(-1, 1)};
  return dot(v, v) <= 1 && dot(v, v) > 0.01L ? unit_of(v) : unit3();
}

Q Draw::rotation() {
  const Q q{real(-1, 1), real(-1, 1), real(-1, 1), real(-1, 1)};
  return dot(q, q) <= 1 && dot(q, q) > 0.01L ? unit_of(q) : rotation();
}

Number Draw::nudged(Number x) {
  const Number value = round(x);
  const Number ulp = value == 0 && !world_.is_full() ? ulp_of(type_, 1) : ulp_of(type_, value);
  return round(value + factor() * ulp);
}

Number Draw::special_angle() {
  const Number angle = integer(-8, 8) * std::numbers::pi_v<Number> / 2;
  if (one_in(2)) {
    return angle;
  }
  return one_in(2) ? nudged(angle) : angle + slight();
}

Number Draw::huge_angle() {
  const Number limit = std::min(world_.max, largest_of(type_));
  const Number fraction = real(0.5L, 1) * sign();
  return oracle::scaled(fraction, integer(std::min(5, std::ilogb(limit)), std::ilogb(limit)));
}

}  // namespace plumbline::check
