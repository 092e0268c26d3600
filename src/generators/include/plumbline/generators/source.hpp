// Private: the compiled part of <plumbline/generators.hpp>, in which cases have no C++ type.
#pragma once

#include <cstdint>
#include <memory>
#include <plumbline/ops/fields.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::generators::detail {

/// An operation, a type and a world.
struct Source;

/// A case, which keeps its source alive.
struct Drawn;

using SourcePtr = std::shared_ptr<const Source>;
using DrawnPtr = std::shared_ptr<const Drawn>;

/// `in` and `out` are records of <plumbline/sdk/frames.hpp>.
struct Packed {
  std::string in, out, regime, json;
};

/// These start in the default world. `inputs` is the member `in` of a definition.
SourcePtr built_in_source(std::string_view op, ops::Type type);
SourcePtr source_of_roles(const std::string& inputs, ops::Type type);

SourcePtr in_world(const Source& source, double min, double max);
SourcePtr in_full_world(const Source& source);

/// From each regime in turn.
std::vector<DrawnPtr> draw_many(const SourcePtr& source, std::size_t count, std::uint64_t seed);

/// The seed chooses the regime too.
DrawnPtr draw_one(const SourcePtr& source, std::uint64_t seed);

/// Not all of these are valid. `is_valid` asks the oracle, so it is left until a case is wanted.
std::vector<DrawnPtr> simpler_than(const Drawn& drawn);
bool is_valid(const Drawn& drawn);

Packed packed(const Drawn& drawn);

}  // namespace plumbline::generators::detail
