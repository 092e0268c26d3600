#include "format/records.hpp"

#include <algorithm>
#include <limits>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"

namespace plumbline::format {
namespace {

using namespace check;

std::string expected_length(ops::Sizes sizes) {
  if (sizes.min == sizes.max) {
    return "an array of " + std::to_string(sizes.min);
  }
  return sizes.min == 0
             ? "an array of at most " + std::to_string(sizes.max)
             : "an array of " + std::to_string(sizes.min) + " to " + std::to_string(sizes.max);
}

/// The array that an object such as {"x":1,"y":2} stands for. Empty for any other value.
std::optional<Json> components_of(const Json& value) {
  constexpr std::array<std::string_view, 4> names{"x", "y", "z", "w"};
  Json array = Json::array();
  for (const std::string_view name : names) {
    const auto key = std::find(value.keys.begin(), value.keys.end(), name);
    if (key == value.keys.end()) {
      break;
    }
    array.items.push_back(value.items[static_cast<std::size_t>(key - value.keys.begin())]);
  }
  return array.items.size() < 2 ? std::nullopt : std::optional(array);
}

class FieldReader {
 public:
  FieldReader(const Field& field, Type type, bool output, Record& record, check::Slot& slot)
      : field_(field),
        type_(type_of(field, type)),
        output_(output),
        record_(record),
        slot_(slot),
        sizes_(field.sizes) {}

  void read(const Json& value) {
    try {
      field_.rings ? read_rings(value) : read_level(value, 0);
    } catch (const InputError& error) {
      std::string path = (output_ ? "out." : "in.") + std::string(field_.name);
      for (const std::size_t index : place_) {
        path += "[" + std::to_string(index) + "]";
      }
      throw InputError(path + ": " + error.what());
    }
    slot_.present = true;
    slot_.count = static_cast<std::uint32_t>(record_.numbers.size()) - slot_.offset;
  }

 private:
  void read_rings(const Json& rings) {
    const auto require_array = [](const Json& value, std::string_view what) {
      if (value.kind != Json::Kind::array) {
        throw InputError("expected an array of " + std::string(what) + ", found " +
                         value.description());
      }
    };

    require_array(rings, "rings");
    for (const Json& ring : rings.items) {
      place_.push_back(static_cast<std::size_t>(&ring - rings.items.data()));
      require_array(ring, "corners");
      for (std::size_t i = 0; i < ring.items.size(); ++i) {
        place_.push_back(i);
        read_level(ring.items[i], 1);
        place_.pop_back();
      }
      place_.pop_back();
      slot_.sizes[0] += static_cast<std::uint32_t>(ring.items.size());
    }
    if (std::max<std::size_t>(slot_.sizes[0], rings.items.size()) > sizes_[0].max) {
      throw InputError("expected at most " + std::to_string(sizes_[0].max) +
                       " rings, and as many corners in all");
    }
  }

  void read_level(const Json& value, std::size_t level) {
    if (level == field_.rank) {
      return record_.numbers.push_back(read_scalar(value));
    }

    if (const std::optional<Json> array = components_of(value); array && level + 1 == field_.rank) {
      return read_level(*array, level);
    }

    const auto size = static_cast<std::uint32_t>(value.items.size());
    if (value.kind != Json::Kind::array || size < sizes_[level].min || size > sizes_[level].max) {
      throw InputError("expected " + expected_length(sizes_[level]) + ", found " +
                       value.description());
    }

    // The first row fixes the length of the others.
    sizes_[level] = {size, size};
    slot_.sizes[level] = size;
    for (std::size_t i = 0; i < size; ++i) {
      place_.push_back(i);
      read_level(value.items[i], level + 1);
      place_.pop_back();
    }
  }

  [[nodiscard]] Number read_scalar(const Json& value) const {
    if (field_.role == Role::kind) {
      if (value.kind != Json::Kind::string) {
        throw InputError("expected the name of a kind, found " + value.description());
      }
      return static_cast<Number>(look_up(value.text, kind_names(), "kind"));
    }
    if (field_.role == Role::flag) {
      if (value.kind != Json::Kind::boolean) {
        throw InputError("expected true or false, found " + value.description());
      }
      return value.text == "true" ? 1 : 0;
    }
    if (field_.role == Role::sign && lower_case(value.text) == "nan") {
      return ops::not_a_sign;
    }
    if (value.kind == Json::Kind::null && output_ && !is_integer(type_)) {
      return std::numeric_limits<Number>::quiet_NaN();
    }
    return read_number(value, type_);
  }

  const Field& field_;
  Type type_;
  bool output_;
  Record& record_;
  check::Slot& slot_;
  ops::Limits sizes_;
  std::vector<std::size_t> place_;
};

std::string missing_field(const Json& object, std::span<const Field> fields,
                          std::string_view name) {
  std::vector<std::string_view> names;
  for (const Field& field : fields) {
    if (field.role != Role::ring_sizes) {
      names.push_back(field.name);
    }
  }

  const std::string message = "in." + std::string(name) + ": missing; ";
  for (const std::string& key : object.keys) {
    if (std::find(names.begin(), names.end(), key) == names.end() &&
        nearest_name(key, names) == name) {
      return message + "is " + quote(key) + " meant to be " + quote(name) + "?";
    }
  }
  return message + "the fields are " + join(names, ", ");
}

Json sizes_of_rings(const Json& rings) {
  return array_of(rings.items, [](const Json& ring) {
    return write_number(static_cast<Number>(ring.items.size()), Type::i32);
  });
}

Json in_rings(Json corners, std::span<const Number> sizes) {
  Json rings = Json::array();
  auto next = std::make_move_iterator(corners.items.begin());
  for (const Number size : sizes) {
    const auto first = next;
    next += static_cast<std::ptrdiff_t>(size);
    rings.items.emplace_back(Json::array()).items.assign(first, next);
  }
  return rings;
}

Record read_record(const Json& object, std::span<const Field> fields, Type type, bool output) {
  if (object.kind != Json::Kind::object) {
    throw InputError(std::string(output ? "out" : "in") + ": expected an object, found " +
                     object.description());
  }

  Record record;
  const Json null;
  Json ring_sizes;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Field& field = fields[i];
    const Json* value = object.find(field.name);
    if (field.role == Role::ring_sizes) {
      const Json* rings = object.find(fields[i - 1].name);
      value = rings == nullptr ? nullptr : &(ring_sizes = sizes_of_rings(*rings));
    }
    const bool null_number =
        output && field.rank == 0 && !is_integer(type_of(field, type)) &&
        std::find(object.keys.begin(), object.keys.end(), field.name) != object.keys.end();

    record.slots[i].offset = static_cast<std::uint32_t>(record.numbers.size());
    if (value != nullptr || null_number) {
      FieldReader(field, type, output, record, record.slots[i])
          .read(value != nullptr ? *value : null);
    } else if (!field.optional) {
      throw InputError(missing_field(object, fields, field.name));
    }
  }
  return record;
}

Json write_level(const Number*& next, const Field& field, const check::Slot& slot,
                 std::size_t level, Type type, Digits digits) {
  if (level < field.rank) {
    Json array = Json::array();
    for (std::uint32_t i = 0; i < slot.sizes[level]; ++i) {
      array.items.push_back(write_level(next, field, slot, level + 1, type, digits));
    }
    return array;
  }

  const Number x = *next++;
  if (field.role == Role::kind) {
    return Json::of(kind_names()[static_cast<std::size_t>(x)]);
  }
  if (field.role == Role::flag) {
    return Json::flag(x != 0);
  }
  if (is_not_a_sign(field, x)) {
    return Json::of("nan");
  }
  return digits == Digits::exact ? write_number(x, type) : write_short_number(x, type);
}

}  // namespace

Record read_input(const Json& object, const Operation& op, Type type) {
  Record in = read_record(object, op.inputs, type, false);
  if (const std::string_view why = op.malformed(in); !why.empty()) {
    throw InputError("in." + std::string(why));
  }
  return in;
}

Record read_output(const Json& object, const Operation& op, Type type) {
  return read_record(object, op.outputs, type, true);
}

bool has_output(const Operation& op, std::string_view key) {
  return std::ranges::any_of(op.outputs, [&](const Field& field) { return field.name == key; });
}

std::string layout_of(std::span<const Field> fields) {
  std::string text;
  for (const Field& field : fields) {
    text.append(text.empty() ? "" : " ").append(field.name).append(":").append(name_of(field.role));
    for (const ops::Sizes sizes : std::span(field.sizes).first(field.rank)) {
      text += "[" + std::to_string(sizes.min) +
              (sizes.min == sizes.max ? "" : ".." + std::to_string(sizes.max)) + "]";
    }
  }
  return text;
}

Json write_record(const Record& record, std::span<const Field> fields, Type type, Digits digits) {
  Json object = Json::object();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (record.slots[i].present && fields[i].role != Role::ring_sizes) {
      const Number* next = record.numbers.data() + record.slots[i].offset;
      Json value =
          write_level(next, fields[i], record.slots[i], 0, type_of(fields[i], type), digits);
      object.add(fields[i].name, fields[i].rings
                                     ? in_rings(std::move(value), numbers_of(record, i + 1))
                                     : std::move(value));
    }
  }
  return object;
}

}  // namespace plumbline::format
