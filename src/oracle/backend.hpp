// The Boost number inside an Exact. Only the oracle's own sources include this.
#pragma once

#include <boost/multiprecision/gmp.hpp>
#include <new>

#include "oracle/exact.hpp"

namespace plumbline::oracle {

using Integer =
    boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

struct Backend {
  static_assert(sizeof(Integer) <= sizeof(Exact::integer_) && alignof(Integer) <= alignof(void*));

  static Integer& integer(Exact& x) {
    return *std::launder(reinterpret_cast<Integer*>(x.integer_));
  }

  static const Integer& integer(const Exact& x) {
    return *std::launder(reinterpret_cast<const Integer*>(x.integer_));
  }

  static Exact make(Integer digits, long exponent) {
    Exact result;
    integer(result).swap(digits);
    result.exponent_ = exponent;
    return result;
  }
};

}  // namespace plumbline::oracle
