#include "engine/selection.hpp"

#include <algorithm>
#include <set>

#include "os/shell.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

bool matches(const std::string& glob, std::string_view name) {
  return os::matches_glob(glob, std::string(name));
}

bool selects(const std::vector<std::string>& globs, std::string_view name) {
  return globs.empty() ||
         std::ranges::any_of(globs, [&](const std::string& glob) { return matches(glob, name); });
}

void require_matches(const std::vector<std::string>& globs, Names names, std::string_view what) {
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(names, [&](std::string_view name) { return matches(glob, name); })) {
      look_up(glob, names, what);
    }
  }
}

}  // namespace

Selection::Selection(const Catalog& catalog, std::vector<std::string> ops,
                     const std::vector<std::string>& types, std::vector<std::string> regimes)
    : ops_(std::move(ops)), regimes_(std::move(regimes)) {
  require_matches(ops_, catalog.names(), "operation");
  for (const std::string& type : types) {
    types_.push_back(static_cast<Type>(look_up(type, type_names(), "type")));
  }

  std::vector<std::string_view> known;
  for (const Operation& op : catalog.operations()) {
    if (selects(ops_, op.name)) {
      const Generator generator(op, Type::f64, {});
      known.insert(known.end(), generator.regimes().begin(), generator.regimes().end());
    }
  }
  require_matches(regimes_, known, "regime");
}

bool Selection::includes(const Operation& op, Type type) const {
  return selects(ops_, op.name) &&
         (types_.empty() || std::find(types_.begin(), types_.end(), type) != types_.end());
}

std::vector<std::string> Selection::globs_without(std::span<const Target> offered) const {
  std::vector<std::string> globs = ops_;
  std::erase_if(globs, [&](const std::string& glob) {
    return std::ranges::any_of(offered, [&](const Target& target) {
      return matches(glob, target.op->name) && includes(*target.op, target.type);
    });
  });
  return globs;
}

std::vector<std::string> Selection::options() const {
  std::set<std::string> options;
  for (const std::string& glob : ops_) {
    options.insert("--op " + lower_case(glob));
  }
  for (const Type type : types_) {
    options.insert("--type " + std::string(name_of(type)));
  }
  for (const std::string& glob : regimes_) {
    options.insert("--regime " + lower_case(glob));
  }
  return {options.begin(), options.end()};
}

std::vector<std::size_t> Selection::regimes_of(const Generator& generator) const {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < generator.regimes().size(); ++i) {
    if (selects(regimes_, generator.regimes()[i])) {
      places.push_back(i);
    }
  }
  return places;
}

}  // namespace plumbline::engine
