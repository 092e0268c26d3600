#include "subjects/process/definitions.hpp"

#include <algorithm>
#include <cctype>

#include "check/model/errors.hpp"
#include "check/model/roles.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;
using format::Json;

constexpr std::size_t longest_identifier = 100;

/// The limit on the least length of a list. It keeps a batch of a thousand cases small.
constexpr std::uint32_t largest_min_length = 100;

constexpr std::uint32_t most_numbers = 64;

void require(bool condition, const std::string& complaint) {
  if (!condition) {
    throw InputError(complaint);
  }
}

/// Puts `place` before the complaints of `read`.
template <class Read>
void read_at(const std::string& place, const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

/// Names become keyword arguments, and parts of the C++ tests in reports.
std::string identifier_in(const Json& object) {
  const std::string& text = format::text_at(object, "name");
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  require(!text.empty() && text.size() <= longest_identifier &&
              !(text[0] >= '0' && text[0] <= '9') &&
              std::all_of(text.begin(), text.end(), is_allowed),
          "name: expected 1 to " + std::to_string(longest_identifier) +
              " letters, digits and underscores, with no digit first");
  return text;
}

/// The sizes that the arrays in one value of the role may have.
ops::Sizes value_sizes(Role role) {
  switch (role) {
    case Role::plane:
    case Role::tangent:
    case Role::quaternion:
    case Role::rotation:
      return {4, 4};
    case Role::homogeneous:
    case Role::transform:
    case Role::matrix:
      return {3, 4};
    case Role::rotation_matrix:
      return {3, 3};
    case Role::numbers:
      return {1, most_numbers};
    default:
      return {2, 3};
  }
}

/// One size, or [MIN,MAX].
ops::Sizes sizes_in(const Json& level) {
  const bool pair = level.kind == Json::Kind::array && level.items.size() == 2;
  const Number min = format::read_number(pair ? level.items[0] : level, Type::i32);
  const Number max = format::read_number(pair ? level.items[1] : level, Type::i32);
  require(0 <= min && min <= max && min <= largest_min_length && 0 < max && max <= ops::max_list,
          "expected a size, or [MIN,MAX] with MIN up to " + std::to_string(largest_min_length) +
              " and MAX up to " + std::to_string(ops::max_list));
  return {static_cast<std::uint32_t>(min), static_cast<std::uint32_t>(max)};
}

void read_shape(std::span<const Json> levels, Field& field) {
  const Role role = field.role;
  const std::string with_role = "the role " + std::string(name_of(role));
  const std::size_t least = rank_of(role) + (role == Role::weight ? 1 : 0);
  const bool lone = role == Role::homogeneous || role == Role::tangent || role == Role::kind;
  const std::size_t most = rank_of(role) + (lone ? 0 : 1);
  require(least <= levels.size() && levels.size() <= most,
          with_role + " takes a shape of length " + std::to_string(least) +
              (most > least ? ", or " + std::to_string(most) + " for a list" : ""));

  field.rank = levels.size();
  std::transform(levels.begin(), levels.end(), field.sizes.begin(), sizes_in);

  const ops::Sizes allowed = value_sizes(role);
  for (const ops::Sizes sizes : std::span(field.sizes).first(field.rank).last(rank_of(role))) {
    require(sizes.min == sizes.max && sizes.min == field.sizes[field.rank - 1].min &&
                allowed.min <= sizes.min && sizes.max <= allowed.max,
            with_role + " takes one size, " + std::to_string(allowed.min) +
                (allowed.max > allowed.min
                     ? (role == Role::numbers ? " to " : " or ") + std::to_string(allowed.max)
                     : ""));
  }
}

/// An open end is "inf" or "-inf".
Interval range_in(const Json& ends, Role role) {
  require(role == Role::length || role == Role::angle || role == Role::parameter ||
              role == Role::integer,
          "only a length, an angle, a parameter or an integer has one");
  require(ends.kind == Json::Kind::array && ends.items.size() == 2, "expected [LOW,HIGH]");

  const Type type = ops::type_of(role, Type::f64);
  const Interval range{format::read_number(ends.items[0], type),
                       format::read_number(ends.items[1], type)};
  const Number largest = largest_of(Type::f32);
  const Number least = role == Role::length ? 0 : -largest;
  require(range.low <= range.high && range.low <= largest && range.high >= least,
          "it holds no " + std::string(name_of(role)));
  return {role == Role::length ? std::max(range.low, least) : range.low, range.high};
}

void check_polygon(const Field& field, bool output) {
  require(field.role == Role::point && field.rank == 2 && field.sizes[1].min == 2 &&
              (output || field.sizes[0].min >= 3),
          "polygon: expected a list of 3 or more points in 2D");
}

Field field_in(const Json& object, bool output, DefinitionText& text) {
  const auto role =
      static_cast<Role>(look_up(format::text_at(object, "role"), role_names(), "role"));
  Field field{text.names.emplace_back(identifier_in(object)), role, output, 0, {}};
  read_at("shape", [&] { read_shape(format::items_at(object, "shape"), field); });
  if (const Json* range = object.find("range")) {
    read_at("range", [&] { field.range = range_in(*range, role); });
  }
  require(output || role != Role::numbers, "only an output has the role numbers");
  require(role != Role::area && role != Role::ring_sizes,
          "only built-in operations have this role");
  field.separate_items = true;
  field.polygon = format::is_set(object, "polygon");
  if (field.polygon) {
    check_polygon(field, output);
  }
  return field;
}

/// Replies and results give the names kind, crash and hang a meaning of their own.
void check_name(const Field& field, bool output, std::span<const Field> before) {
  require(std::none_of(before.begin(), before.end(),
                       [&](const Field& other) { return other.name == field.name; }),
          "two fields have this name");
  require(!output || (field.name != "crash" && field.name != "hang"),
          "no output can have this name");

  const bool called_kind = output && field.name == "kind";
  require(called_kind == (field.role == Role::kind) && (!called_kind || before.empty()),
          R"(a kind must be the first output, with the name and the role "kind")");
}

std::vector<Field> fields_in(const Json& definition, bool output, DefinitionText& text) {
  const std::string key = output ? "out" : "in";
  const std::span<const Json> objects = format::items_at(definition, key);
  require(!objects.empty() && objects.size() <= ops::max_fields,
          key + ": expected 1 to " + std::to_string(ops::max_fields) + " fields, found " +
              std::to_string(objects.size()));

  std::vector<Field> fields;
  for (const Json& object : objects) {
    read_at(key + " " + quote(format::optional_text(object, "name")), [&] {
      const Field field = field_in(object, output, text);
      check_name(field, output, fields);
      fields.push_back(field);
    });
  }
  return fields;
}

/// A scene's points and planes are moved together, and measured against each other.
void check_dimensions(std::span<const Field> inputs) {
  std::uint32_t dimensions = 0;
  for (const Field& field : inputs) {
    if (field.role == Role::point || field.role == Role::plane) {
      const std::uint32_t own = field.role == Role::plane ? 3 : field.sizes[field.rank - 1].min;
      require(dimensions == 0 || dimensions == own,
              "in: its points and planes must be all in 2D or all in 3D");
      dimensions = own;
    }
  }
}

/// A definition lists no kinds, so each comes with numbers unless it is a miss or a refusal.
void allow_every_kind(Operation& op) {
  op.kinds_without_numbers = {Kind::none, Kind::degenerate};
  op.kinds_with_numbers.clear();
  for (std::size_t i = 0; i < kind_names().size(); ++i) {
    if (!op.can_give(static_cast<Kind>(i))) {
      op.kinds_with_numbers.push_back(static_cast<Kind>(i));
    }
  }
}

/// A radius may be far smaller than the scene, and a limited world must still hold it.
void count_lengths_as_features(Operation& op) {
  op.features = [inputs = op.inputs](const Record& in) {
    std::vector<Number> lengths;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (const auto numbers = numbers_of(in, i); inputs[i].role == Role::length) {
        lengths.insert(lengths.end(), numbers.begin(), numbers.end());
      }
    }
    return lengths;
  };
}

Operation operation_in(const Json& definition, const std::shared_ptr<DefinitionText>& text) {
  text->whole = definition.dump();
  const std::string& name = text->names.emplace_back(identifier_in(definition));
  const std::string& summary =
      text->names.emplace_back(format::optional_text(definition, "summary"));

  std::vector<Field> inputs = fields_in(definition, false, *text);
  check_dimensions(inputs);
  Operation op =
      operation_with(name, summary, std::move(inputs), fields_in(definition, true, *text));
  op.defined_as = text;
  if (const Json* code = definition.find("code");
      code != nullptr && format::is_set(*code, "integers")) {
    op.types = {Type::i32, Type::i64};
  }
  count_lengths_as_features(op);
  if (op.has_kind()) {
    allow_every_kind(op);
  }
  return op;
}

void add_unless_known(Catalog& catalog, Operation op) {
  for (const Operation& known : catalog.operations()) {
    if (known.defined_as && known.defined_as->whole == op.defined_as->whole) {
      return;
    }
    require(!is_same_name(known.name, op.name),
            known.code ? "its roles, types or conditions are not those of the exact run's source; "
                         "build both from one version of the code"
                       : "there is already an operation of this name; choose another");
  }
  catalog.add(std::move(op));
}

std::string place_of(const Json& definition) {
  return "defines " + quote(format::optional_text(definition, "name"));
}

}  // namespace

Operation operation_in(const Json& definition) {
  return operation_in(definition, std::make_shared<DefinitionText>());
}

void add_definition(Catalog& catalog, const Json& definition) {
  read_at(place_of(definition), [&] { add_unless_known(catalog, operation_in(definition)); });
}

Json write_definitions(const Catalog& catalog) {
  const auto name_json = [](const Relation& relation) { return Json::of(relation.name); };
  Json written = Json::array();
  for (const Operation& op : catalog.operations()) {
    if (op.defined_as) {
      // As text, so that a tool which sorts the keys of a result changes nothing.
      written.items.push_back(Json::object()
                                  .add("definition", Json::of(op.defined_as->whole))
                                  .add("relations", format::array_of(op.relations, name_json)));
    }
  }
  return written;
}

void add_written_definitions(Catalog& catalog, std::span<const Json> written) {
  for (const Json& item : written) {
    const Json definition = format::first_object(format::text_at(item, "definition"));
    read_at(place_of(definition), [&] {
      const auto text = std::make_shared<DefinitionText>();
      Operation op = operation_in(definition, text);
      op.relations.clear();
      for (const std::string& name : format::texts_at(item, "relations")) {
        op.relations.push_back({text->names.emplace_back(name), {}, {}});
      }
      add_unless_known(catalog, std::move(op));
    });
  }
}

}  // namespace plumbline::subjects
