#include "scan/probing/behaviour.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "scan/probing/samples.hpp"

namespace plumbline::scan {
namespace {

using check::Number;

constexpr std::size_t pool_size = 256;
constexpr std::size_t most_of_a_kind = 12;
constexpr std::size_t most_samples = 36;

/// Its root is a power of two as well.
constexpr Number scale_factor = 4;

/// Ordinary input keeps at least this many digits in all but a few samples.
constexpr Number closeness = 1e-3L;

constexpr std::array<std::size_t, 3> last_column_by_columns{12, 13, 14};
constexpr std::array<std::size_t, 3> last_column_by_rows{3, 7, 11};

/// A flag, an index, or a value that stands for a miss.
bool is_special(Number x) { return !std::isfinite(x) || x == std::round(x); }

bool is_close(Number got, Number wanted, Number size) {
  return std::fabs(got - wanted) <= closeness * (std::fabs(wanted) + size / 100);
}

/// A set of parts, as bits by their place in a list.
using Subset = unsigned;

class Experiments {
 public:
  /// The samples are chosen so that rare answers, such as a ray's hits, are among them.
  Experiments(const Function& function, const Probe& probe, bool by_columns)
      : function_(function), probe_(probe), by_columns_(by_columns) {
    std::vector<Numbers> pool = samples_for(function, Family::safe, pool_size);
    add_translations(pool);
    const std::vector<CallResult> results = probe.call(function, pool);

    std::map<std::string, std::size_t> kinds;
    for (std::size_t i = 0; i < pool.size() && inputs_.size() < most_samples; ++i) {
      if (results[i] && ++kinds[kind_of(*results[i])] <= most_of_a_kind) {
        inputs_.push_back(pool[i]);
        answers_.push_back(*results[i]);
      }
    }
    varies_ =
        kinds.size() > 1 || (!kinds.empty() && kinds.begin()->first.find('~') != std::string::npos);
  }

  [[nodiscard]] bool varies() const { return varies_; }

  /// The factor of each output number, if each has one.
  [[nodiscard]] std::optional<Numbers> scaled(const std::vector<const Part*>& parts) const {
    const std::vector<CallResult> results = after([&](Numbers& in) {
      for (const Part* part : parts) {
        for (const std::size_t i : lengths_in(*part)) {
          in[part->at + i] *= scale_factor;
        }
      }
    });

    Numbers factors(function_.number_count, 1);
    each_output([&](std::size_t k) { factors[k] = usual_factor(results, k); });
    const bool holds = mostly(results, [&](const Numbers& before, const Numbers& now) {
      bool all = true;
      each_output([&](std::size_t k) {
        all = all && ((is_special(before[k]) && is_same_number(before[k], now[k])) ||
                      is_close(now[k], factors[k] * before[k], factors[k]));
      });
      return all;
    });
    return holds ? std::optional(factors) : std::nullopt;
  }

  /// Whether each output stays, or moves with these vectors.
  [[nodiscard]] bool follows_move(const std::vector<const Part*>& parts) const {
    constexpr std::array<Number, 3> shift{0.75L, -1.25L, 0.5L};
    const std::vector<CallResult> results = after([&](Numbers& in) {
      for (const Part* part : parts) {
        for (std::size_t i = 0; i < part->count; ++i) {
          in[part->at + i] += shift[i];
        }
      }
    });

    const std::vector<const Part*> outputs = function_.outputs();
    return mostly(results, [&](const Numbers& before, const Numbers& now) {
      return std::ranges::all_of(outputs, [&](const Part* part) {
        bool stays = true;
        bool moves = part->sort == Sort::vector && part->count == parts.front()->count;
        for (std::size_t i = 0, k = part->at; i < part->count; ++i, ++k) {
          stays = stays && (is_same_number(now[k], before[k]) || is_close(now[k], before[k], 1));
          moves = moves && is_close(now[k], before[k] + shift[i], 1);
        }
        return stays || moves;
      });
    });
  }

  /// Whether each quaternion and the first column of each matrix, if there are any, keep length 1.
  [[nodiscard]] bool keeps_rotations(const Part& vector) const {
    std::vector<const Part*> rotations = function_.outputs();
    std::erase_if(rotations, [](const Part* p) {
      return p->sort != Sort::quaternion && p->sort != Sort::matrix;
    });
    const std::vector<CallResult> results = after([&](Numbers& in) {
      for (const std::size_t i : lengths_in(vector)) {
        in[vector.at + i] /= scale_factor;
      }
    });
    return !rotations.empty() && mostly(results, [&](const Numbers&, const Numbers& now) {
      return std::ranges::all_of(rotations, [&](const Part* part) {
        const Number* first = &now[part->at];
        const Number* last = first + (part->sort == Sort::quaternion ? 4 : 3);
        return is_close(std::inner_product(first, last, first, 0.0L), 1, 1);
      });
    });
  }

  /// The places of its numbers that would scale with a scene.
  [[nodiscard]] std::vector<std::size_t> lengths_in(const Part& part) const {
    if (part.sort == Sort::matrix && part.count == 16) {
      const auto& places = by_columns_ ? last_column_by_columns : last_column_by_rows;
      return {places.begin(), places.end()};
    }
    if (part.sort == Sort::plane) {
      return {3};
    }
    const bool scales =
        part.sort == Sort::scalar || part.sort == Sort::vector || part.sort == Sort::points;
    std::vector<std::size_t> all(scales ? part.count : 0);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

 private:
  void add_translations(std::vector<Numbers>& pool) const {
    const std::vector<Numbers> loose = samples_for(function_, Family::loose, pool.size());
    for (const Part* part : function_.inputs()) {
      for (std::size_t i = 0; i < pool.size() && part->sort == Sort::matrix; ++i) {
        for (const std::size_t k : lengths_in(*part)) {
          pool[i][part->at + k] = loose[i][part->at + k];
        }
      }
    }
  }

  template <class Visit>
  void each_output(const Visit& visit) const {
    for (const Part& part : function_.parts) {
      for (std::size_t i = 0; i < part.count && part.is_output; ++i) {
        visit(part.at + i);
      }
    }
  }

  [[nodiscard]] std::string kind_of(const Numbers& answer) const {
    std::string kind;
    each_output(
        [&](std::size_t k) { kind += is_special(answer[k]) ? std::to_string(answer[k]) : "~"; });
    return kind;
  }

  template <class Change>
  [[nodiscard]] std::vector<CallResult> after(const Change& change) const {
    std::vector<Numbers> inputs = inputs_;
    std::for_each(inputs.begin(), inputs.end(), change);
    return probe_.call(function_, inputs);
  }

  /// The median, as a power of two.
  [[nodiscard]] Number usual_factor(const std::vector<CallResult>& results, std::size_t k) const {
    Numbers factors;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Number ratio = results[i] ? (*results[i])[k] / answers_[i][k] : 0;
      if (!is_special(answers_[i][k]) && std::isfinite(ratio) && ratio > 0) {
        factors.push_back(std::exp2(std::round(std::log2(ratio))));
      }
    }
    std::ranges::sort(factors);
    return factors.empty() ? 1 : factors[factors.size() / 2];
  }

  /// In all samples but one.
  template <class Holds>
  [[nodiscard]] bool mostly(const std::vector<CallResult>& results, const Holds& holds) const {
    std::size_t broken = 0;
    for (std::size_t i = 0; i < results.size(); ++i) {
      broken += results[i] && holds(answers_[i], *results[i]) ? 0 : 1;
    }
    return broken <= 1;
  }

  const Function& function_;
  const Probe& probe_;
  bool by_columns_, varies_ = false;
  std::vector<Numbers> inputs_, answers_;
};

std::vector<const Part*> chosen(const std::vector<const Part*>& parts, Subset subset) {
  std::vector<const Part*> some;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if ((subset >> i & 1U) != 0) {
      some.push_back(parts[i]);
    }
  }
  return some;
}

/// The largest set of two or more. One alone shows nothing, since a + b moves with a.
std::vector<const Part*> points_among(std::vector<const Part*> parts,
                                      const Experiments& experiments) {
  std::erase_if(parts, [](const Part* p) { return p->sort != Sort::vector || p->count > 3; });
  std::vector<const Part*> points;
  for (Subset subset = 1; subset < 1U << parts.size(); ++subset) {
    const std::vector<const Part*> some = chosen(parts, subset);
    const auto is_alike = [&](const Part* part) { return part->count == some.front()->count; };
    if (some.size() > std::max<std::size_t>(points.size(), 1) &&
        std::ranges::all_of(some, is_alike) && experiments.follows_move(some)) {
      points = some;
    }
  }
  return points;
}

}  // namespace

std::vector<Traits> traits_of(const Function& function, const Probe& probe, bool by_columns) {
  std::vector<Traits> traits(function.parts.size());
  const Experiments experiments(function, probe, by_columns);
  if (!experiments.varies()) {
    return traits;
  }

  const auto of = [&](const Part* part) -> Traits& { return traits[function.place_of(part)]; };
  std::vector<const Part*> parts = function.inputs();
  std::erase_if(parts, [&](const Part* part) { return experiments.lengths_in(*part).empty(); });
  for (const Part* point : points_among(parts, experiments)) {
    of(point).moves = true;
  }

  // A set that has a smaller one inside it says nothing of what belongs together.
  std::vector<Subset> found;
  for (Subset subset = 1; subset < 1U << parts.size(); ++subset) {
    const auto is_inside = [subset](Subset other) { return (other & ~subset) == 0; };
    const std::vector<const Part*> some = chosen(parts, subset);
    const std::optional<Numbers> factors = experiments.scaled(some);
    if (!factors) {
      continue;
    }

    const bool has_points =
        std::ranges::none_of(found, is_inside) &&
        std::ranges::any_of(some, [](const Part* part) { return part->sort != Sort::scalar; });
    found.push_back(subset);
    for (const Part* part : some) {
      of(part).scales = true;
      of(part).scales_with_points = of(part).scales_with_points || has_points;
      of(part).ignores_length = of(part).ignores_length ||
                                (some.size() == 1 && std::all_of(factors->begin(), factors->end(),
                                                                 [](Number f) { return f == 1; }));
    }
  }
  for (const Part* part : parts) {
    of(part).has_fixed_size = !of(part).scales;
    of(part).is_normalised_inside = !of(part).scales && experiments.keeps_rotations(*part);
  }
  return traits;
}

int vote_for_columns(const Function& function, const Probe& probe) {
  const auto is_4x4 = [](const Part& part) {
    return part.sort == Sort::matrix && part.count == 16;
  };
  const auto matrix = std::ranges::find_if(function.parts, is_4x4);
  if (matrix == function.parts.end() || std::ranges::count_if(function.parts, is_4x4) > 1) {
    return 0;
  }

  // Whether the function fills these places, or minds what is in them.
  const auto uses = [&](const std::array<std::size_t, 3>& places) {
    std::vector<Numbers> inputs(2, samples_for(function, Family::safe, 1).front());
    for (const std::size_t place : places) {
      inputs[1][matrix->at + place] = matrix->is_input ? 1 : 0;
    }
    std::vector<CallResult> results = probe.call(function, inputs);
    if (!results[0] || !results[1]) {
      return false;
    }
    if (matrix->is_output) {
      return std::ranges::any_of(
          places, [&](std::size_t place) { return (*results[0])[matrix->at + place] != 0; });
    }
    set_numbers(*matrix, numbers_of(*matrix, inputs[0]), *results[1]);
    return *results[0] != *results[1];
  };
  return static_cast<int>(uses(last_column_by_columns)) -
         static_cast<int>(uses(last_column_by_rows));
}

}  // namespace plumbline::scan
