// The storage of an exact number.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

namespace plumbline::oracle {

/// GMP's digit, which backend.hpp checks.
using Limb = unsigned long;

/// The digits of a magnitude, least first. Short ones, which are nearly all, stay off the heap.
class Limbs {
 public:
  Limbs() = default;
  Limbs(const Limbs& other) : size_(other.size_), local_(other.local_) {
    if (other.heap_ != nullptr) {
      copy_heap(other);
    }
  }
  Limbs(Limbs&& other) noexcept
      : heap_(std::exchange(other.heap_, nullptr)),
        size_(std::exchange(other.size_, 0)),
        local_(other.local_) {}
  Limbs& operator=(const Limbs& other) { return *this = Limbs(other); }
  Limbs& operator=(Limbs&& other) noexcept {
    delete[] std::exchange(heap_, std::exchange(other.heap_, nullptr));
    size_ = std::exchange(other.size_, 0);
    local_ = other.local_;
    return *this;
  }
  ~Limbs() { delete[] heap_; }

  [[nodiscard]] long size() const { return size_; }
  [[nodiscard]] const Limb* data() const { return heap_ != nullptr ? heap_ : local_.data(); }

  /// Makes room for `size` digits in a new object. The caller writes them all, then calls `trim`.
  Limb* allocate(long size) {
    size_ = size;
    if (size <= static_cast<long>(local_.size())) {
      return local_.data();
    }
    return heap_ = new Limb[static_cast<std::size_t>(size)];
  }

  /// Drops leading zeros, so that zero has no digits.
  void trim() {
    while (size_ > 0 && data()[size_ - 1] == 0) {
      --size_;
    }
  }

 private:
  void copy_heap(const Limbs& other);

  Limb* heap_ = nullptr;
  long size_ = 0;
  std::array<Limb, 6> local_{};
};

}  // namespace plumbline::oracle
