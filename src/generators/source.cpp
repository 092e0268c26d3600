#include <cmath>

#include "check/draw/generate.hpp"
#include "check/draw/world.hpp"
#include "check/judge/contract.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/errors.hpp"
#include "engine/shrink/simplify.hpp"
#include "format/cases.hpp"
#include "generators/drawn.hpp"
#include "properties/catalog.hpp"
#include "subjects/process/definitions.hpp"
#include "subjects/process/records.hpp"

namespace plumbline::generators::detail {

using check::InputError;
using check::Record;

struct Source {
  Source(check::Catalog owner, std::string_view name, ops::Type scalar, check::World limits)
      : catalog(std::move(owner)),
        op(catalog.find(name)),
        type(scalar),
        world(limits),
        generator(op, type, world) {}

  /// As under `stable`, quaternions and axes have unit length, except in the full world.
  [[nodiscard]] Record prepared(Record in) const {
    return takes_anything() ? in : check::with_usual_preconditions(op, type, std::move(in));
  }

  /// Only a built-in operation gets degenerate input and NaNs, and only in the full world.
  /// Arguments keep to their roles in every world.
  [[nodiscard]] bool takes_anything() const { return world.is_full() && op.answer; }

  check::Catalog catalog;
  const check::Operation& op;
  ops::Type type;
  check::World world;
  check::Generator generator;
};

namespace {

/// Far more invalid cases in a row than any operation has in the default world.
constexpr std::uint64_t most_refusals = 1000;

/// Calls `draw` until it gives a valid case.
template <class Draw>
DrawnPtr first_valid(const Draw& draw) {
  for (std::uint64_t tries = 0; tries < most_refusals; ++tries) {
    if (DrawnPtr drawn = draw(); is_valid(*drawn)) {
      return drawn;
    }
  }
  throw InputError("plumbline: no valid case fits in this world; give in_world a wider one");
}

DrawnPtr draw_at(const SourcePtr& source, std::uint64_t turn, std::uint64_t seed,
                 std::uint64_t index) {
  const std::size_t regime = turn % source->generator.regimes().size();
  Record in = source->prepared(source->generator.draw(regime, seed, index));
  return std::make_shared<Drawn>(Drawn{source, regime, std::move(in)});
}

}  // namespace

SourcePtr built_in_source(std::string_view op, ops::Type type) {
  const check::Catalog& catalog = properties::catalog();
  if (!catalog.find(op).has_type(type)) {
    throw InputError("plumbline: " + std::string(op) + " has no cases of the type " +
                     std::string(check::name_of(type)));
  }
  return std::make_shared<Source>(catalog, op, type, check::default_stable_world);
}

SourcePtr source_of_roles(const std::string& inputs, ops::Type type) {
  const std::string definition = R"({"name":"arguments","in":[)" + inputs +
                                 R"(],"out":[{"name":"unused","role":"flag","shape":[]}]})";
  check::Catalog catalog;
  subjects::add_definition(catalog, format::first_object(definition));
  return std::make_shared<Source>(catalog, "arguments", type, check::default_stable_world);
}

SourcePtr in_world(const Source& source, double min, double max) {
  if (!(min > 0 && min < max && std::isfinite(max))) {
    throw InputError("plumbline: in_world needs 0 < min < max, as in in_world(1e-4, 1e5)");
  }
  return std::make_shared<Source>(source.catalog, source.op.name, source.type,
                                  check::World{min, max});
}

SourcePtr in_full_world(const Source& source) {
  return std::make_shared<Source>(source.catalog, source.op.name, source.type, check::World{});
}

std::vector<DrawnPtr> draw_many(const SourcePtr& source, std::size_t count, std::uint64_t seed) {
  std::vector<DrawnPtr> cases;
  for (std::uint64_t next = 0; cases.size() < count;) {
    cases.push_back(first_valid([&] {
      const std::uint64_t index = next++;
      return draw_at(source, index, seed, index);
    }));
  }
  return cases;
}

DrawnPtr draw_one(const SourcePtr& source, std::uint64_t seed) {
  return first_valid([&] {
    const std::uint64_t own = seed++;
    return draw_at(source, own, own, 0);
  });
}

std::vector<DrawnPtr> simpler_than(const Drawn& drawn) {
  const Source& source = *drawn.source;
  const auto broken = [&](const Record& in) {
    return check::rules_broken(source.op, source.type, source.world, in);
  };
  const int allowed = broken(drawn.in);
  const std::uint64_t complexity = engine::complexity(drawn.in, source.type);

  std::vector<DrawnPtr> cases;
  engine::offer_simpler(source.op, source.type, drawn.in, [&](Record offered) {
    // Normalising can undo a simplification, and the shrinking would then never end.
    Record in = source.prepared(std::move(offered));
    if (broken(in) <= allowed && engine::complexity(in, source.type) < complexity) {
      cases.push_back(std::make_shared<Drawn>(Drawn{drawn.source, drawn.regime, std::move(in)}));
    }
    return false;
  });
  return cases;
}

bool is_valid(const Drawn& drawn) {
  const Source& source = *drawn.source;
  return source.takes_anything() ||
         check::is_usual_input(source.op, source.op.truth(source.type, drawn.in));
}

Packed packed(const Drawn& drawn) {
  const Source& source = *drawn.source;
  const check::Operation& op = source.op;
  const Record out = op.truth(source.type, drawn.in).nearest();
  const std::string regime(source.generator.regimes()[drawn.regime]);

  format::Json json = format::Json::object();
  if (op.answer) {
    json = format::write_case({&op, source.type, {}}, drawn.in);
  } else {
    json.add("in", format::write_record(drawn.in, op.inputs, source.type));
  }
  if (!out.numbers.empty()) {
    json.add("out", format::write_record(out, op.outputs, source.type));
  }
  json.add("note", format::Json::of(regime));

  return {subjects::RecordCodec{op.inputs, source.type}.write(drawn.in),
          subjects::RecordCodec{op.outputs, source.type}.write(out), regime, json.dump()};
}

}  // namespace plumbline::generators::detail
