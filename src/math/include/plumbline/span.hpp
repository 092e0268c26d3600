// How the functions take lists.
#pragma once

#include <array>  // For std::data and std::size. <iterator> is far larger.
#include <cstddef>
#include <plumbline/scalar.hpp>

#ifdef PLUMBLINE_CXX20
#include <span>
#endif

namespace plumbline {
namespace detail {

/// What std::data points to, with its const.
template <class List>
using ElementOf = std::remove_pointer_t<decltype(std::data(std::declval<List&>()))>;

/// Whether data() and size() give the elements in order. Eigen has both for a matrix's row too,
/// whose elements may be far apart.
template <class List, class = void>
inline constexpr bool is_contiguous = true;

template <class List>
inline constexpr bool is_contiguous<List, std::void_t<decltype(List::InnerStrideAtCompileTime)>> =
    List::IsVectorAtCompileTime != 0 && List::InnerStrideAtCompileTime == 1;

/// Stands in for std::span in C++17. The library has each function with lists in both forms.
template <class T>
class View {
  /// Not a derived class, whose array has another stride.
  template <class Element>
  static constexpr bool fits = is_one_of<T, Element, const Element>;

 public:
  constexpr View() noexcept = default;
  constexpr View(T* data, std::size_t size) noexcept : data_(data), size_(size) {}

  template <std::size_t N>
  constexpr View(Given<T> (&array)[N]) noexcept : View(array, N) {}

  /// Results cannot go into a temporary container.
  template <class List, class = std::enable_if_t<fits<ElementOf<List>>>,
            class = std::enable_if_t<is_contiguous<std::remove_reference_t<List>>>,
            class = std::enable_if_t<std::is_const_v<T> || std::is_lvalue_reference_v<List>>,
            class = decltype(std::size(std::declval<List&>()))>
  constexpr View(List&& list) : View(std::data(list), static_cast<std::size_t>(std::size(list))) {}

  [[nodiscard]] constexpr T* data() const noexcept { return data_; }
  [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }
  [[nodiscard]] constexpr T* begin() const noexcept { return data_; }
  [[nodiscard]] constexpr T* end() const noexcept { return data_ + size_; }
  constexpr T& operator[](std::size_t i) const noexcept { return data_[i]; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace detail

/// std::span<T> in C++20. In C++17 it is a class that is made in the same ways: from an array, from
/// a contiguous container, or from {pointer, count}. As it is a different type in the two
/// standards, keep it out of your own interfaces between C++17 and C++20 files.
template <class T>
#ifdef PLUMBLINE_CXX20
using SpanOf = std::span<T>;
#else
using SpanOf = detail::View<T>;
#endif

}  // namespace plumbline
