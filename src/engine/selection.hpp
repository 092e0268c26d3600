// Which operations, types and regimes a command runs.
#pragma once

#include <string>
#include <vector>

#include "check/draw/generate.hpp"

namespace plumbline::engine {

/// An empty list selects everything. Globs ignore letter case.
class Selection {
 public:
  Selection() = default;

  /// Throws InputError, with the nearest right name, for a pattern that matches nothing.
  Selection(const check::Catalog& catalog, std::vector<std::string> ops,
            const std::vector<std::string>& types, std::vector<std::string> regimes);

  [[nodiscard]] bool includes(const check::Operation& op, check::Type type) const;

  /// The places of the selected ones among the generator's regimes.
  [[nodiscard]] std::vector<std::size_t> regimes_of(const check::Generator& generator) const;

  /// The globs for operations that choose none of these functions.
  [[nodiscard]] std::vector<std::string> globs_without(
      std::span<const check::Target> offered) const;

  /// Such as "--type f32".
  [[nodiscard]] std::vector<std::string> options() const;

 private:
  std::vector<std::string> ops_, regimes_;
  std::vector<check::Type> types_;
};

}  // namespace plumbline::engine
