#include "rig/accessors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "check/errors.hpp"

namespace plumbline::rig {
namespace {

using check::InputError;

static_assert(std::endian::native == std::endian::little, "glTF buffers are little-endian");

/// An accessor with no buffer view takes no room in the file, however long it is.
constexpr std::size_t free_numbers = std::size_t{1} << 22;
constexpr std::size_t numbers_per_byte = 16;

/// Elements whose bytes are known to be there.
struct Run {
  const unsigned char* first;
  std::size_t stride;
};

std::size_t size_of_component(int type, const std::string& user) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return 1;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return 4;
    default:
      throw InputError(fmt::format("{} has the unknown component type {}", user, type));
  }
}

bool is_unsigned(int type) {
  return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
         type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

std::size_t width_of(const tinygltf::Accessor& accessor) {
  return static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
}

template <class Stored>
double load(const unsigned char* bytes, bool normalized) {
  Stored stored;
  std::memcpy(&stored, bytes, sizeof stored);
  const auto value = static_cast<double>(stored);
  return normalized ? std::max(value / std::numeric_limits<Stored>::max(), -1.0) : value;
}

double component_at(const unsigned char* bytes, int type, bool normalized) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return load<std::int8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return load<std::uint8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return load<std::int16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return load<std::uint16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return load<std::uint32_t>(bytes, normalized);
    default:
      return load<float>(bytes, false);
  }
}

/// One accessor, checked against its views. Counts and offsets are below 2^31, so no sum wraps.
class Layout {
 public:
  Layout(const tinygltf::Model& document, int index)
      : document_(document),
        accessor_(document.accessors[index]),
        name_(fmt::format("accessor {}", index)),
        component_(size_of_component(accessor_.componentType, name_)) {
    const std::size_t element = component_ * width_of(accessor_);
    if (accessor_.count == 0) {
      throw InputError(name_ + " is empty");
    }
    if (accessor_.bufferView != none) {
      dense_ = run(accessor_.bufferView, accessor_.byteOffset, accessor_.count, element);
    }
    if (accessor_.sparse.isSparse) {
      locate_sparse(element);
    }
  }

  [[nodiscard]] std::vector<float> decode() const {
    std::vector<float> numbers(accessor_.count * width_of(accessor_));
    for (std::size_t i = 0; dense_.first != nullptr && i < accessor_.count; ++i) {
      copy(dense_, i, numbers, i);
    }

    for (std::size_t i = 0; i < sparse_count_; ++i) {
      const auto place = static_cast<std::size_t>(component_at(
          indices_.first + i * indices_.stride, accessor_.sparse.indices.componentType, false));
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
    const auto& sparse = accessor_.sparse;
    sparse_count_ = static_cast<std::size_t>(sparse.count);
    if (sparse_count_ == 0 || sparse_count_ > accessor_.count) {
      throw InputError(fmt::format("{} has {} elements, and a sparse count of {}", name_,
                                   accessor_.count, sparse_count_));
    }
    if (!is_unsigned(sparse.indices.componentType)) {
      throw InputError(name_ + " has sparse indices that are not unsigned integers");
    }

    indices_ = run(sparse.indices.bufferView, sparse.indices.byteOffset, sparse_count_,
                   size_of_component(sparse.indices.componentType, name_));
    values_ = run(sparse.values.bufferView, sparse.values.byteOffset, sparse_count_, element);
  }

  [[nodiscard]] Run run(int index, std::size_t offset, std::size_t count,
                        std::size_t element) const {
    require_index(index, document_.bufferViews.size(), "buffer view", name_);
    const tinygltf::BufferView& view = document_.bufferViews[index];
    const std::size_t stride = view.byteStride == 0 ? element : view.byteStride;
    if (stride < element) {
      throw InputError(
          fmt::format("{} has elements of {} bytes, at a stride of {}", name_, element, stride));
    }

    const std::size_t end = offset + (count - 1) * stride + element;
    if (end > view.byteLength) {
      throw InputError(fmt::format("{} needs {} bytes of buffer view {}, which has {}", name_, end,
                                   index, view.byteLength));
    }
    return {document_.buffers[view.buffer].data.data() + view.byteOffset + offset, stride};
  }

  void copy(Run from, std::size_t element, std::vector<float>& numbers, std::size_t place) const {
    const std::size_t width = width_of(accessor_);
    for (std::size_t i = 0; i < width; ++i) {
      numbers[place * width + i] =
          static_cast<float>(component_at(from.first + element * from.stride + i * component_,
                                          accessor_.componentType, accessor_.normalized));
    }
  }

  const tinygltf::Model& document_;
  const tinygltf::Accessor& accessor_;
  std::string name_;
  std::size_t component_;
  std::size_t sparse_count_ = 0;
  Run dense_{}, indices_{}, values_{};
};

void check_view(const tinygltf::Model& document, std::size_t index) {
  const tinygltf::BufferView& view = document.bufferViews[index];
  const std::string name = fmt::format("buffer view {}", index);
  require_index(view.buffer, document.buffers.size(), "buffer", name);

  const std::size_t size = document.buffers[view.buffer].data.size();
  if (view.byteOffset + view.byteLength > size) {
    throw InputError(fmt::format("{} needs {} bytes of buffer {}, which has {}", name,
                                 view.byteOffset + view.byteLength, view.buffer, size));
  }
}

}  // namespace

void require_index(int index, std::size_t count, std::string_view noun, const std::string& user) {
  if (index < 0 || static_cast<std::size_t>(index) >= count) {
    throw InputError(
        fmt::format("{} refers to {} {}, but there are only {}", user, noun, index, count));
  }
}

Accessors::Accessors(const tinygltf::Model& document, std::size_t file_bytes)
    : document_(document), allowance_(free_numbers + numbers_per_byte * file_bytes) {
  for (const tinygltf::Buffer& buffer : document.buffers) {
    allowance_ += numbers_per_byte * buffer.data.size();
  }
  for (std::size_t i = 0; i < document.bufferViews.size(); ++i) {
    check_view(document, i);
  }
  for (std::size_t i = 0; i < document.accessors.size(); ++i) {
    [[maybe_unused]] const Layout checked(document, static_cast<int>(i));
  }
}

void Accessors::reserve(std::size_t count, const std::string& user) {
  if (count > allowance_) {
    throw InputError(user + " needs far more data than the model's files hold");
  }
  allowance_ -= count;
}

const tinygltf::Accessor& Accessors::find(int index, int type, const std::string& user) const {
  require_index(index, document_.accessors.size(), "accessor", user);
  const tinygltf::Accessor& accessor = document_.accessors[index];
  if (accessor.type != type) {
    throw InputError(
        fmt::format("{} needs elements of {} numbers, and accessor {} is of another type", user,
                    tinygltf::GetNumComponentsInType(type), index));
  }
  return accessor;
}

Numbers Accessors::numbers(int index, int type, const std::string& user) {
  const tinygltf::Accessor& accessor = find(index, type, user);
  Numbers& known = numbers_[index];
  if (!known) {
    reserve(accessor.count * width_of(accessor), fmt::format("accessor {}", index));
    known = std::make_shared<const std::vector<float>>(Layout(document_, index).decode());
  }
  return known;
}

Numbers Accessors::joints(int index, const std::string& user) {
  const tinygltf::Accessor& accessor = find(index, TINYGLTF_TYPE_VEC4, user);
  if (!is_unsigned(accessor.componentType) || accessor.normalized ||
      accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
    throw InputError(
        fmt::format("{} needs plain unsigned bytes or shorts, unlike accessor {}", user, index));
  }
  return numbers(index, TINYGLTF_TYPE_VEC4, user);
}

Deltas Accessors::deltas(int index, std::size_t vertices, const std::string& user) {
  const std::size_t count = find(index, TINYGLTF_TYPE_VEC3, user).count;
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
