#include "rig/gltf/accessors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "check/model/errors.hpp"
#include "rig/gltf/require.hpp"

namespace plumbline::rig {
namespace {

using check::InputError;
using gltf::Component;
using gltf::Element;

static_assert(std::endian::native == std::endian::little, "glTF buffers are little-endian");

/// An accessor with no buffer view takes no room in the file, however long it is. So a small file
/// could fill the memory, and may only decode to this many numbers, plus some for each byte.
constexpr std::size_t free_numbers = std::size_t{1} << 22;
constexpr std::size_t numbers_per_byte = 16;

constexpr std::size_t longest_stride = 252;

/// A run of elements whose bytes are known to be in the buffer.
struct Elements {
  const char* first;
  std::size_t stride;
};

std::size_t size_of_component(Component type, const std::string& user) {
  switch (type) {
    case Component::i8:
    case Component::u8:
      return 1;
    case Component::i16:
    case Component::u16:
      return 2;
    case Component::u32:
    case Component::f32:
      return 4;
    default:
      throw InputError(
          fmt::format("{} has the unknown component type {}", user, static_cast<int>(type)));
  }
}

bool is_unsigned(Component type) {
  return type == Component::u8 || type == Component::u16 || type == Component::u32;
}

template <class Stored>
double load(const char* bytes, bool normalized) {
  Stored stored;
  std::memcpy(&stored, bytes, sizeof stored);
  const auto value = static_cast<double>(stored);
  return normalized ? std::max(value / std::numeric_limits<Stored>::max(), -1.0) : value;
}

double component_at(const char* bytes, Component type, bool normalized) {
  switch (type) {
    case Component::i8:
      return load<std::int8_t>(bytes, normalized);
    case Component::u8:
      return load<std::uint8_t>(bytes, normalized);
    case Component::i16:
      return load<std::int16_t>(bytes, normalized);
    case Component::u16:
      return load<std::uint16_t>(bytes, normalized);
    case Component::u32:
      return load<std::uint32_t>(bytes, normalized);
    default:
      return load<float>(bytes, false);
  }
}

/// One accessor, checked against its views. Counts and offsets are below 2^31, so no sum wraps.
class Layout {
 public:
  Layout(const gltf::Document& document, int index)
      : document_(document),
        accessor_(document.accessors[index]),
        name_(fmt::format("accessor {}", index)),
        component_(size_of_component(accessor_.component, name_)) {
    const std::size_t element = component_ * width_of(accessor_.element);
    if (accessor_.count == 0) {
      throw InputError(name_ + " is empty");
    }
    if (accessor_.place.view != none) {
      dense_ = run(accessor_.place, accessor_.count, element);
    }
    if (accessor_.sparse) {
      locate_sparse(element);
    }
  }

  [[nodiscard]] std::vector<float> decode() const {
    std::vector<float> numbers(accessor_.count * width_of(accessor_.element));
    for (std::size_t i = 0; dense_.first != nullptr && i < accessor_.count; ++i) {
      copy(dense_, i, numbers, i);
    }

    for (std::size_t i = 0; i < sparse_count_; ++i) {
      const auto place = static_cast<std::size_t>(component_at(
          indices_.first + i * indices_.stride, accessor_.sparse->index_component, false));
      if (place >= accessor_.count) {
        throw InputError(fmt::format("{} has {} elements, and a sparse index of {}", name_,
                                     accessor_.count, place));
      }
      copy(values_, i, numbers, place);
    }
    return numbers;
  }

 private:
  void locate_sparse(std::size_t element) {
    const gltf::Sparse& sparse = *accessor_.sparse;
    sparse_count_ = sparse.count;
    if (sparse_count_ == 0 || sparse_count_ > accessor_.count) {
      throw InputError(fmt::format("{} has {} elements, and a sparse count of {}", name_,
                                   accessor_.count, sparse_count_));
    }
    if (!is_unsigned(sparse.index_component)) {
      throw InputError(name_ + " has sparse indices that are not unsigned integers");
    }

    indices_ = run(sparse.indices, sparse_count_, size_of_component(sparse.index_component, name_));
    values_ = run(sparse.values, sparse_count_, element);
  }

  [[nodiscard]] Elements run(gltf::Place place, std::size_t count, std::size_t element) const {
    const auto [index, offset] = place;
    require_index(index, document_.views.size(), "buffer view", name_);
    const gltf::BufferView& view = document_.views[index];
    const std::size_t stride = view.stride == 0 ? element : view.stride;
    if (stride < element) {
      throw InputError(
          fmt::format("{} has elements of {} bytes, at a stride of {}", name_, element, stride));
    }

    const std::size_t end = offset + (count - 1) * stride + element;
    if (end > view.length) {
      throw InputError(fmt::format("{} needs {} bytes of buffer view {}, which has {}", name_, end,
                                   index, view.length));
    }
    return {document_.buffers[view.buffer].data() + view.offset + offset, stride};
  }

  void copy(Elements from, std::size_t element, std::vector<float>& numbers,
            std::size_t place) const {
    const std::size_t width = width_of(accessor_.element);
    for (std::size_t i = 0; i < width; ++i) {
      numbers[place * width + i] =
          static_cast<float>(component_at(from.first + element * from.stride + i * component_,
                                          accessor_.component, accessor_.normalized));
    }
  }

  const gltf::Document& document_;
  const gltf::Accessor& accessor_;
  std::string name_;
  std::size_t component_;
  std::size_t sparse_count_ = 0;
  Elements dense_{}, indices_{}, values_{};
};

void check_view(const gltf::Document& document, std::size_t index) {
  const gltf::BufferView& view = document.views[index];
  const std::string name = fmt::format("buffer view {}", index);
  require_index(view.buffer, document.buffers.size(), "buffer", name);
  if (view.stride % 4 != 0 || view.stride > longest_stride) {
    throw InputError(
        fmt::format("{} has a byteStride of {}, which must be a multiple of 4 up to {}", name,
                    view.stride, longest_stride));
  }

  const std::size_t size = document.buffers[view.buffer].size();
  if (view.offset + view.length > size) {
    throw InputError(fmt::format("{} needs {} bytes of buffer {}, which has {}", name,
                                 view.offset + view.length, view.buffer, size));
  }
}

}  // namespace

Accessors::Accessors(const gltf::Document& document, std::size_t file_bytes)
    : document_(document), numbers_left_(free_numbers + numbers_per_byte * file_bytes) {
  for (const std::string& buffer : document.buffers) {
    numbers_left_ += numbers_per_byte * buffer.size();
  }
  for (std::size_t i = 0; i < document.views.size(); ++i) {
    check_view(document, i);
  }
  for (std::size_t i = 0; i < document.accessors.size(); ++i) {
    [[maybe_unused]] const Layout checked(document, static_cast<int>(i));
  }
}

void Accessors::reserve(std::size_t count, const std::string& user) {
  if (count > numbers_left_) {
    throw InputError(user + " needs far more data than the model's files hold");
  }
  numbers_left_ -= count;
}

const gltf::Accessor& Accessors::find(int index, Element type, const std::string& user) const {
  require_index(index, document_.accessors.size(), "accessor", user);
  const gltf::Accessor& accessor = document_.accessors[index];
  if (accessor.element != type) {
    throw InputError(
        fmt::format("{} needs elements of {} numbers, and accessor {} is of another type", user,
                    width_of(type), index));
  }
  return accessor;
}

Numbers Accessors::numbers(int index, Element type, const std::string& user) {
  const gltf::Accessor& accessor = find(index, type, user);
  Numbers& known = numbers_[index];
  if (!known) {
    reserve(accessor.count * width_of(accessor.element), fmt::format("accessor {}", index));
    known = std::make_shared<const std::vector<float>>(Layout(document_, index).decode());
  }
  return known;
}

Numbers Accessors::joints(int index, const std::string& user) {
  const gltf::Accessor& accessor = find(index, Element::vec4, user);
  if (!is_unsigned(accessor.component) || accessor.normalized ||
      accessor.component == Component::u32) {
    throw InputError(
        fmt::format("{} needs plain unsigned bytes or shorts, unlike accessor {}", user, index));
  }
  return numbers(index, Element::vec4, user);
}

Deltas Accessors::deltas(int index, std::size_t vertices, const std::string& user) {
  const std::size_t count = find(index, Element::vec3, user).count;
  if (count != vertices) {
    throw InputError(fmt::format("{} has {} elements for {} vertices", user, count, vertices));
  }

  Deltas& known = deltas_[index];
  if (!known) {
    const std::vector<float> dense = Layout(document_, index).decode();
    std::vector<Delta> moved;
    for (std::size_t i = 0; i < vertices; ++i) {
      const Vec3<float> by{dense[3 * i], dense[3 * i + 1], dense[3 * i + 2]};
      if (by.x != 0 || by.y != 0 || by.z != 0) {
        moved.push_back({static_cast<std::uint32_t>(i), by});
      }
    }
    reserve(4 * moved.size(), user);
    known = std::make_shared<const std::vector<Delta>>(std::move(moved));
  }
  return known;
}

}  // namespace plumbline::rig
