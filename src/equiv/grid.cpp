// Runs every input of each function's lattices, a chunk at a time.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <mutex>

#include "engine/cores.hpp"
#include "equiv/sorter.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

/// The inputs that are asked at once: enough to hide a round trip, and few enough for the cache.
constexpr std::uint64_t block_size = 4096;

/// A chunk is what a core or a shard takes. Its size depends on the lattice alone, and so do the
/// cases that the oracle sees.
constexpr std::uint64_t largest_chunk = 1 << 20;
constexpr std::uint64_t fewest_chunks = 64;

/// Lattices differ widely in their cost for a case. Taking them by turns makes the time so far a
/// fair guide to the time left.
constexpr std::uint64_t turns = 256;

/// Unless it is named, an operation whose every case needs the oracle gets a grid of this size.
constexpr Number most_by_oracle = 1 << 14;

/// With more, even two values an axis are too many.
constexpr std::size_t most_grid_coordinates = 20;

/// One function's counts. A float version has one book for both of its integer versions.
struct Book {
  explicit Book(const Function& of) : function(of), tally(of.owner(), of.target, set_names()) {}

  Function function;
  engine::Tally tally;

  /// A subject that is lost often gets given up on. Its chunks then go in order, so that this
  /// happens at the same case on any number of cores.
  std::atomic<bool> lost = false;
  std::atomic<bool> given_up = false;
};

/// A function, and the lattice as its type receives it.
struct Version {
  Book* book;
  Lattice lattice;
};

/// One lattice of one study. The float version, if any, is the second.
struct Part {
  std::vector<Version> versions;
  Coverage* coverage;
  std::uint64_t row_size, rows, chunk_rows;

  /// This shard has the chunks first_chunk + k * shards, for k below `chunks`.
  std::uint64_t first_chunk = 0;
  std::uint64_t chunks = 0;

  [[nodiscard]] Rows chunk(std::uint64_t k, std::uint64_t shards) const {
    const std::uint64_t first = (first_chunk + k * shards) * chunk_rows;
    return {first, std::min(chunk_rows, rows - first)};
  }

  [[nodiscard]] bool any(const std::atomic<bool> Book::*state) const {
    return std::any_of(versions.begin(), versions.end(),
                       [&](const Version& version) { return (version.book->*state).load(); });
  }
};

std::uint64_t side_for(const Operation& op, const Options& options) {
  const bool is_fast = has_fast_reference(op);
  if (!options.small_cube || (is_fast && coordinates_of(op) <= 8)) {
    return options.side;
  }

  const Number most = is_fast ? std::pow(static_cast<Number>(options.side), 8) : most_by_oracle;
  std::uint64_t side = 2;
  while (side < options.side && is_countable(side + 1, op) && *size_of(side + 1, op) <= most) {
    ++side;
  }
  return side;
}

void compare(const Sorter& whole, const Sorter& real, SetName set, std::uint64_t first,
             Marks& marks) {
  const std::size_t count = whole.outcomes().size();
  if (!needs_converting(set) && whole.clean() && real.clean()) {
    return marks[Mark::compared].add({count, first});
  }

  for (std::size_t i = 0; i < count; ++i) {
    const Outcome one = whole.outcomes()[i];
    const Outcome other = real.outcomes()[i];
    const bool whole_wrong = one == Outcome::failed;
    const bool real_wrong = other == Outcome::failed;
    const bool decided =
        whole.decisions()[i] != Briefs::left_out && real.decisions()[i] != Briefs::left_out;
    const bool unlike = decided && whole.decisions()[i] != real.decisions()[i];
    const auto mark = [&](Mark what, bool applies) {
      marks[what].add({applies ? 1U : 0U, first + i});
    };

    if (needs_converting(set)) {
      mark(Mark::conversion_only, unlike && one == Outcome::passed && other == Outcome::passed);
    } else if (one != Outcome::skipped && other != Outcome::skipped) {
      mark(Mark::compared, true);
      mark(Mark::differ, unlike || whole_wrong != real_wrong);
      mark(Mark::only_integer_wrong, whole_wrong && !real_wrong);
      mark(Mark::only_float_wrong, real_wrong && !whole_wrong);
      mark(Mark::both_wrong, whole_wrong && real_wrong);
    }
  }
}

class Grids {
 public:
  Grids(Subjects subjects, const Options& options)
      : options_(options),
        shard_(options.run.shard.value_or(engine::Shard())),
        cores_(options.run.jobs, options.run.stopped) {
    const std::vector<Function> functions = chosen_functions(subjects, options, run_.result.notes);
    run_.studies.reserve(functions.size());
    for (const Function& function : functions) {
      plan(function);
    }
  }

  void check() {
    std::vector<const Part*> ours;
    for (const Part& part : parts_) {
      if (dynamic_cast<const Sweepable*>(part.versions[0].book->function.subject) != nullptr) {
        ours.push_back(&part);
      } else {
        check_foreign(part);
      }
    }

    for (std::uint64_t turn = 0; turn < turns; ++turn) {
      cores_.each(ours.size(), [&](std::uint64_t i) {
        cores_.each((ours[i]->chunks + turns - 1 - turn) / turns,
                    [&](std::uint64_t k) { check_chunk(*ours[i], turn + k * turns); });
      });
    }
  }

  Run finish() {
    for (const Book& book : books_) {
      const Function& function = book.function;
      const Number step = options_.scale.step * options_.scale.unit(function.target.type);
      std::vector<Finding> findings = book.tally.findings();
      cores_.each(findings.size(), [&](std::uint64_t i) {
        Trial& smallest = findings[i].smallest.trial;
        smallest = shrunk(function, smallest, step, largest_coordinate(smallest.in.numbers));
      });
      add_to_result(function, book.tally.row(), std::move(findings), run_.result);
    }
    return std::move(run_);
  }

 private:
  Book* book_of(const Function& function) {
    for (Book& book : books_) {
      if (book.function.subject == function.subject && book.function.target == function.target) {
        return &book;
      }
    }
    return &books_.emplace_back(function);
  }

  void plan(const Function& function) {
    const Operation& op = *function.target.op;
    if (coordinates_of(op) > most_grid_coordinates) {
      return run_.result.notes.push_back(
          function.owner() + " " + name_of(function.target) +
          " has too many coordinates for a grid. Use --prove or --find-range.");
    }

    const std::vector<Lattice> lattices =
        lattices_of(function.target, side_for(op, options_), options_.scale, options_.against);

    run_.studies.push_back({function.owner(), function.target, options_.scale, options_.against});
    std::vector<Coverage>& sets = run_.studies.back().sets;
    sets.reserve(lattices.size());

    for (const Lattice& lattice : lattices) {
      sets.push_back({lattice.name, lattice.values});
      const std::uint64_t size = *size_of(lattice.values.size(), op);
      const std::uint64_t row_size = row_size_of(lattice.values.size(), op);
      const std::uint64_t chunk = std::clamp(size / fewest_chunks, block_size, largest_chunk);

      Part part{{{book_of(function), lattice}},
                &sets.back(),
                row_size,
                size / row_size,
                std::max<std::uint64_t>(chunk / row_size, 1)};
      if (const auto type = options_.against) {
        part.versions.push_back({book_of(function.in(*type)), converted(lattice, *type)});
      }
      deal(part);
      parts_.push_back(std::move(part));
    }
  }

  /// The chunks of all parts are dealt to the shards in turn.
  void deal(Part& part) {
    const std::uint64_t all = (part.rows + part.chunk_rows - 1) / part.chunk_rows;
    part.first_chunk = (shard_.index - 1 + shard_.count - dealt_ % shard_.count) % shard_.count;
    part.chunks = (all + shard_.count - 1 - part.first_chunk) / shard_.count;
    dealt_ += all;

    if (part.chunks != 0) {
      const Rows last = part.chunk(part.chunks - 1, shard_.count);
      total_ += ((part.chunks - 1) * part.chunk_rows + last.count) * part.row_size;
    }
  }

  void check_foreign(const Part& part) {
    std::uint64_t next = 0;
    const auto goes_on = [&] { return !part.any(&Book::given_up) && !options_.run.stopped(); };
    while (next < part.chunks && (next == 0 || part.any(&Book::lost)) && goes_on()) {
      check_chunk(part, next++);
    }
    if (goes_on()) {
      cores_.each(
          part.chunks - next, [&](std::uint64_t k) { check_chunk(part, next + k); },
          [&] { return !goes_on(); });
    }
  }

  void check_chunk(const Part& part, std::uint64_t k) {
    std::deque<Sorter> sorters;
    for (const Version& version : part.versions) {
      const Function& function = version.book->function;
      sorters.emplace_back(function, version.lattice, options_.scale.unit(function.target.type));
    }

    Marks marks;
    const Rows chunk = part.chunk(k, shard_.count);
    const std::uint64_t block_rows = std::max<std::uint64_t>(block_size / part.row_size, 1);
    for (std::uint64_t done = 0; done < chunk.count && !part.any(&Book::given_up);
         done += block_rows) {
      const Rows block{chunk.first + done, std::min(block_rows, chunk.count - done)};
      for (std::size_t i = 0; i < sorters.size(); ++i) {
        sorters[i].sort(block);
        if (sorters[i].given_up()) {
          part.versions[i].book->given_up = true;
        }
      }
      if (options_.run.stopped()) {
        return;
      }

      if (sorters.size() == 2) {
        compare(sorters[0], sorters[1], part.coverage->name, block.first * part.row_size, marks);
      }
      advance(block.count * part.row_size);
    }
    record(part, sorters, marks);
  }

  void advance(std::uint64_t inputs) {
    const std::lock_guard lock(mutex_);
    options_.run.progress("checking inputs", done_ += inputs, total_);
  }

  void record(const Part& part, std::deque<Sorter>& sorters, Marks& marks) {
    const auto set = static_cast<std::size_t>(part.coverage->name);
    const bool wide = part.versions[0].book->function.target.type == Type::i64;
    const std::uint64_t before = (2 * set + (wide ? 1 : 0)) * most_inputs;

    const std::lock_guard lock(mutex_);
    for (std::size_t i = 0; i < sorters.size(); ++i) {
      Book& book = *part.versions[i].book;
      for (Group& group : sorters[i].take_groups()) {
        const Outcome outcome = group.trial.verdict.outcome;
        if (i == 0) {
          marks[Mark::checked].add({group.count, group.index});
          marks[Mark::wrong].add({outcome == Outcome::failed ? group.count : 0, group.index});
          marks[Mark::declined].add({outcome == Outcome::skipped ? group.count : 0, group.index});
        }
        book.tally.add(std::move(group.trial), set, before + group.index, set_names()[set],
                       group.count);
      }
      book.lost = book.tally.crashed_or_hung();
    }
    part.coverage->marks.add(marks);
  }

  const Options& options_;
  const engine::Shard shard_;
  engine::Cores cores_;

  Run run_;
  std::deque<Book> books_;
  std::vector<Part> parts_;
  std::uint64_t dealt_ = 0;

  std::mutex mutex_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace

Run check_grids(Subjects subjects, const Options& options) {
  Grids grids(subjects, options);
  grids.check();
  Run run = grids.finish();
  run.result = finished(std::move(run.result), subjects, options);
  return run;
}

}  // namespace plumbline::equiv
