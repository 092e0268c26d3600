#include "fuzz/corpus/coverage.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

namespace plumbline::fuzz {
namespace {

using check::Record;

/// A mark is a feature, or after those, an edge with one of its levels: taken at all, and taken
/// each power of two times.
constexpr std::uint32_t first_edge_mark = std::numeric_limits<Feature>::max() + 1;
constexpr std::uint32_t levels = 9;

bool is_edge_taken(std::uint32_t mark) {
  return mark >= first_edge_mark && (mark - first_edge_mark) % levels == 0;
}

void mark_edges(std::span<const std::uint8_t> counters, std::vector<std::uint32_t>& marks) {
  // Nearly all are zero, and this runs for every case.
  constexpr std::size_t stride = 64;
  for (std::size_t first = 0; first < counters.size(); first += stride) {
    const auto block = counters.subspan(first, std::min(stride, counters.size() - first));
    std::uint64_t any = block.size() == stride ? 0 : 1;
    for (std::size_t at = 0; at + sizeof any <= block.size(); at += sizeof any) {
      std::uint64_t word = 0;
      std::memcpy(&word, &block[at], sizeof word);
      any |= word;
    }

    for (std::size_t i = 0; any != 0 && i < block.size(); ++i) {
      if (block[i] != 0) {
        const auto taken = static_cast<std::uint32_t>(first_edge_mark + (first + i) * levels);
        marks.push_back(taken);
        marks.push_back(taken + std::bit_width(block[i]));
      }
    }
  }
}

class Selection {
 public:
  bool add(const Record& in) {
    const bool fits = cases.size() < most_inputs && numbers_ + in.numbers.size() <= most_numbers;
    if (fits) {
      cases.push_back(in);
      numbers_ += in.numbers.size();
    }
    return fits;
  }

  std::vector<Record> cases;

 private:
  std::size_t numbers_ = 0;
};

}  // namespace

void Corpus::offer(const Record& in, std::span<const std::uint8_t> counters,
                   std::span<const Feature> features) {
  marks_.assign(features.begin(), features.end());
  mark_edges(counters, marks_);
  seen_.resize(first_edge_mark + counters.size() * levels);

  bool fresh = false;
  for (const std::uint32_t mark : marks_) {
    if (!seen_[mark]) {
      seen_[mark] = fresh = true;
      edges_ += is_edge_taken(mark) ? 1 : 0;
    }
  }
  if (fresh) {
    entries_.push_back({in, marks_});
  }
}

std::vector<Record> Corpus::minimised(std::span<const Record> untried) const {
  // Small cases are quick to run. Of equal ones the later is the rarer, and often shows what
  // earlier ones did as well.
  std::vector<const Entry*> order;
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    order.push_back(&*entry);
  }
  std::stable_sort(order.begin(), order.end(), [](const Entry* a, const Entry* b) {
    return a->in.numbers.size() < b->in.numbers.size();
  });

  Selection chosen;
  std::vector<bool> shown(seen_.size());
  for (const bool edges_only : {true, false}) {
    const auto is_new = [&](std::uint32_t mark) {
      return !shown[mark] && (!edges_only || is_edge_taken(mark));
    };
    for (const Entry* entry : order) {
      if (std::any_of(entry->marks.begin(), entry->marks.end(), is_new) && chosen.add(entry->in)) {
        for (const std::uint32_t mark : entry->marks) {
          shown[mark] = true;
        }
      }
    }
  }

  for (const Record& in : untried) {
    chosen.add(in);
  }
  return std::move(chosen.cases);
}

}  // namespace plumbline::fuzz
