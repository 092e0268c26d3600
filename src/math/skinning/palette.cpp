// skin_palette. A walk from each root carries the global transforms at twice the precision of T.
//
// It allocates nothing. It takes a joint's largest subtree last, in its parent's place on the
// stack, so each level of the stack at least halves what is left. Until its turn, a joint's place
// in the palette holds its links to children and siblings.

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <plumbline/skinning.hpp>

#include "math/exact/extended.hpp"
#include "math/exact/extent.hpp"
#include "math/overlap.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

constexpr int none = -1;

/// Enough for INT_MAX joints.
constexpr std::size_t most_levels = 32;

struct Links {
  int largest_child = none;
  int other_children = none;
  int next_sibling = none;
  int subtree = 1;
  int unlinked_children = 0;  ///< `none` once the joint itself is linked.
};

template <class T>
struct Skeleton {
  std::span<const Mat4<T>> locals;
  std::span<const int> parents;
  std::span<const Mat4<T>> inverse_binds;
  std::span<Mat4<T>> palette;

  [[nodiscard]] int size() const { return static_cast<int>(parents.size()); }

  [[nodiscard]] Links links(int joint) const {
    Links result;
    std::memcpy(static_cast<void*>(&result), &palette[joint], sizeof result);
    return result;
  }

  void set_links(int joint, const Links& value) const {
    std::memcpy(static_cast<void*>(&palette[joint]), &value, sizeof value);
  }
};

template <class T>
void adopt(const Skeleton<T>& skeleton, int parent, int child) {
  Links links = skeleton.links(parent);
  const int size = skeleton.links(child).subtree;
  links.subtree += size;
  --links.unlinked_children;

  int smaller = child;
  if (links.largest_child == none || skeleton.links(links.largest_child).subtree < size) {
    std::swap(smaller, links.largest_child);
  }
  if (smaller != none) {
    Links sibling = skeleton.links(smaller);
    sibling.next_sibling = links.other_children;
    skeleton.set_links(smaller, sibling);
    links.other_children = smaller;
  }
  skeleton.set_links(parent, links);
}

template <class T>
void count_children(const Skeleton<T>& skeleton) {
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    skeleton.set_links(joint, {});
  }
  for (const int parent : skeleton.parents) {
    if (parent != none) {
      Links links = skeleton.links(parent);
      ++links.unlinked_children;
      skeleton.set_links(parent, links);
    }
  }
}

/// From the leaves up. False if there is a cycle, whose joints wait for each other.
template <class T>
bool link_joints(const Skeleton<T>& skeleton) {
  count_children(skeleton);

  int linked = 0;
  for (int start = 0; start < skeleton.size(); ++start) {
    for (int joint = start; joint != none && skeleton.links(joint).unlinked_children == 0;
         joint = skeleton.parents[joint]) {
      Links links = skeleton.links(joint);
      links.unlinked_children = none;
      skeleton.set_links(joint, links);
      if (skeleton.parents[joint] != none) {
        adopt(skeleton, skeleton.parents[joint], joint);
      }
      ++linked;
    }
  }
  return linked == skeleton.size();
}

/// Computes in N, which is Extended<T>, or that WithExponent.
template <class T, class N>
class Walk {
 public:
  explicit Walk(const Skeleton<T>& skeleton) : skeleton_(skeleton) {}

  /// The joints must be linked. False if N lacks the range.
  bool run() {
    for (int joint = 0; joint < skeleton_.size() && in_range_; ++joint) {
      if (skeleton_.parents[joint] == none) {
        descend_from(joint);
      }
    }
    return in_range_;
  }

 private:
  static constexpr bool has_own_exponent = !std::is_same_v<N, exact::Extended<T>>;
  using Matrix = std::array<N, 16>;

  struct Level {
    Matrix global;
    int other_children, largest_child;
  };

  void descend_from(int root) {
    std::array<Level, most_levels> stack;
    stack[0] = visit(root, lifted(skeleton_.locals[root]));

    for (std::size_t levels = 1; levels > 0 && in_range_;) {
      Level& level = stack[levels - 1];
      if (const int child = level.other_children; child != none) {
        level.other_children = skeleton_.links(child).next_sibling;
        stack[levels++] = visit(child, times(level.global, skeleton_.locals[child]));
      } else if (const int last = level.largest_child; last != none) {
        level = visit(last, times(level.global, skeleton_.locals[last]));
      } else {
        --levels;
      }
    }
  }

  Level visit(int joint, const Matrix& global) {
    const Links links = skeleton_.links(joint);
    const Matrix product = times(global, skeleton_.inverse_binds[joint]);
    for (std::size_t i = 0; i < 16; ++i) {
      skeleton_.palette[joint].rows[i / 4][i % 4] =
          exact::plus_zero(static_cast<T>(exact::leading(product[i])));
    }
    return {global, links.other_children, links.largest_child};
  }

  /// A product of two numbers in this range has room for its low part too.
  N checked(const N& x) {
    if constexpr (!has_own_exponent) {
      const double size = std::fabs(exact::leading(x));
      in_range_ = in_range_ && (size == 0 || (size > 0x1p-400 && size < 0x1p400));
    }
    return x;
  }

  Matrix lifted(const Mat4<T>& matrix) {
    Matrix result;
    for (std::size_t i = 0; i < 16; ++i) {
      if constexpr (has_own_exponent) {
        result[i] = N(matrix.rows[i / 4][i % 4]);
      } else {
        result[i] = checked(exact::as<N>(matrix.rows[i / 4][i % 4]));
      }
    }
    return result;
  }

  Matrix times(const Matrix& a, const Mat4<T>& factor) {
    const Matrix b = lifted(factor);
    Matrix result;
    for (std::size_t i = 0; i < 16; ++i) {
      const auto term = [&](std::size_t k) { return a[i / 4 * 4 + k] * b[4 * k + i % 4]; };
      result[i] = checked((term(0) + term(1)) + (term(2) + term(3)));
    }
    return result;
  }

  const Skeleton<T>& skeleton_;
  bool in_range_ = true;
};

template <class T>
bool spans_fit(const Skeleton<T>& skeleton) {
  const std::size_t size = skeleton.palette.size();
  const auto fits = [&](auto input) {
    return input.size() == size && !overlap(input, skeleton.palette);
  };
  return size <= INT_MAX && fits(skeleton.locals) && fits(skeleton.parents) &&
         fits(skeleton.inverse_binds);
}

template <class T>
Kind fill_palette(const Skeleton<T>& skeleton) {
  if (!exact::Extent<T>(skeleton.locals, skeleton.inverse_binds).finite()) {
    return Kind::invalid;
  }

  const auto exists = [&](int parent) { return parent >= none && parent < skeleton.size(); };
  if (!std::all_of(skeleton.parents.begin(), skeleton.parents.end(), exists) ||
      !link_joints(skeleton)) {
    return Kind::bad_hierarchy;
  }

  if (!Walk<T, exact::Extended<T>>(skeleton).run()) {
    link_joints(skeleton);
    Walk<T, exact::WithExponent<exact::Extended<T>>>(skeleton).run();
  }
  return exact::Extent<T>(skeleton.palette).finite() ? Kind::ok : Kind::out_of_range;
}

template <class T>
Kind palette_of(const Skeleton<T>& skeleton) {
  if (!spans_fit(skeleton)) {
    return Kind::invalid;
  }

  const Kind kind = with_subnormals(fill_palette<T>, skeleton);
  if (kind != Kind::ok) {
    std::fill(skeleton.palette.begin(), skeleton.palette.end(), Mat4<T>{});
  }
  return kind;
}

}  // namespace

Kind skin_palette(std::span<const Mat4<float>> locals, std::span<const int> parents,
                  std::span<const Mat4<float>> inverse_binds,
                  std::span<Mat4<float>> palette) noexcept {
  return palette_of<float>({locals, parents, inverse_binds, palette});
}

Kind skin_palette(std::span<const Mat4<double>> locals, std::span<const int> parents,
                  std::span<const Mat4<double>> inverse_binds,
                  std::span<Mat4<double>> palette) noexcept {
  return palette_of<double>({locals, parents, inverse_binds, palette});
}

}  // namespace plumbline
