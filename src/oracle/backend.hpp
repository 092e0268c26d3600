// Between an Exact and Boost's integers. Only the oracle's own sources include this.
#pragma once

#include <algorithm>
#include <boost/multiprecision/gmp.hpp>
#include <type_traits>

#include "oracle/exact.hpp"

namespace plumbline::oracle {

static_assert(std::is_same_v<Limb, mp_limb_t> && GMP_NUMB_BITS == 64);

__extension__ using TwoLimbs = unsigned __int128;

using Integer =
    boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

struct Backend {
  /// Sets `integer`, which keeps its storage, to |x| / 2^x.last_place().
  static void load_magnitude(Integer& integer, const Exact& x) {
    mpz_t view;
    mpz_set(integer.backend().data(), mpz_roinit_n(view, x.digits_.data(), x.digits_.size()));
  }

  /// x / 2^x.last_place().
  static Integer integer(const Exact& x) {
    Integer result;
    load_magnitude(result, x);
    if (x.sign() < 0) {
      result.backend().negate();
    }
    return result;
  }

  static Exact make(const Integer& digits, long exponent) {
    const auto size = static_cast<long>(mpz_size(digits.backend().data()));
    Exact result;
    std::copy_n(mpz_limbs_read(digits.backend().data()), size, result.digits_.allocate(size));
    result.exponent_ = exponent;
    result.negative_ = digits.sign() < 0;
    return result;
  }
};

}  // namespace plumbline::oracle
