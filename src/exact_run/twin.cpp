#include "exact_run/twin.hpp"

#include <filesystem>
#include <fstream>
#include <plumbline/sdk/frames.hpp>
#include <sstream>

#include "check/model/errors.hpp"
#include "check/model/roles.hpp"
#include "check/model/stop.hpp"
#include "format/members.hpp"
#include "subjects/process/records.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using Clock = std::chrono::steady_clock;

/// The twin ends a run that is too long by itself, so this is for code that it cannot see into.
constexpr os::Seconds least_patience{20};

/// Code is given up on after this much waste. A crash counts 1, and takes about 5 ms.
constexpr unsigned most_waste = 400;

unsigned waste_of(Status status) {
  switch (status) {
    case Status::crashed:
    case Status::imprecise:
      return 1;
    case Status::too_many_numbers:
    case Status::too_much_work:
      return most_waste / 10;
    case Status::hung:
      return most_waste;
    default:
      return 0;
  }
}

std::vector<Site> sites_in(const std::string& table) {
  std::vector<Site> sites;
  std::map<std::string, std::string> paths;
  std::istringstream stream(table);
  for (std::array<std::string, twin::site_fields> entry; stream.peek() != EOF;) {
    for (std::string& field : entry) {
      std::getline(stream, field, '\0');
    }
    const auto number = [&](twin::SiteField field) {
      return static_cast<std::uint32_t>(std::stoul(entry[field]));
    };
    const auto path = [&](twin::SiteField field) {
      std::string& shown = paths[entry[field]];
      return shown = shown.empty() ? shown_path(entry[field]) : shown;
    };
    sites.push_back({{path(twin::file), number(twin::line)},
                     {path(twin::inner_file), number(twin::inner_line)},
                     number(twin::inner_column)});
  }
  return sites;
}

twin::Unit unit_of(const Operation& op, Role role, bool assumes_unit) {
  if (role == Role::axis || role == Role::rotation || role == Role::quaternion ||
      (role == Role::direction && assumes_unit && !op.defined_as)) {
    return twin::Unit::vector;
  }
  if (role == Role::rotation_matrix) {
    return twin::Unit::rotation_matrix;
  }
  return role == Role::plane && assumes_unit ? twin::Unit::plane : twin::Unit::none;
}

twin::RecordForm plain_form(std::span<const Field> fields, Type type) {
  twin::RecordForm form{};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    form[i].type = type_of(fields[i], type);
  }
  return form;
}

template <class X>
void take_all(std::string_view& bytes, std::uint32_t count, std::vector<X>& items) {
  items.resize(count);
  for (X& item : items) {
    sdk::take(bytes, item);
  }
}

void take_out(std::string_view& bytes, bool traced, Run& run) {
  std::uint32_t present = 0;
  std::uint32_t offset = 0;
  if (run.report.shapes != 0) {
    sdk::take(bytes, present);
  }
  for (std::size_t i = 0; i < ops::max_fields; ++i) {
    sdk::Shape shape{};
    const bool given = (present >> i & 1U) != 0 && sdk::take(bytes, shape);
    run.out.slots[i] = {offset, shape.count, shape.sizes, given};
    offset += shape.count;
  }

  run.out.numbers.reserve(run.report.values);
  for (twin::Value value{}; run.out.numbers.size() < run.report.values;) {
    sdk::take(bytes, value);
    run.out.numbers.emplace_back(value.nearest).remainder = value.remainder;
    if (traced) {
      run.steps_of_out.push_back(value.step);
    }
  }
}

/// Removes a report and its parts from `bytes`. False if they have not all come.
bool take_run(std::string_view& bytes, bool traced, std::vector<Run>& runs,
              std::vector<std::uint32_t>& sides) {
  std::string_view rest = bytes;
  twin::Report report;
  if (!sdk::take(rest, report) ||
      rest.size() < report.shapes + report.values * sizeof(twin::Value) +
                        report.decisions * sizeof(twin::Decision) +
                        report.steps * sizeof(twin::Step) + report.branches * sizeof sides[0]) {
    return false;
  }

  Run& run = runs.emplace_back();
  run.report = report;
  take_out(rest, traced, run);
  take_all(rest, report.decisions, run.decisions);
  take_all(rest, report.steps, run.steps);
  for (std::uint32_t i = 0; i < report.branches; ++i) {
    sdk::take(rest, sides.emplace_back());
  }
  bytes = rest;
  return true;
}

}  // namespace

std::string shown_path(const std::filesystem::path& path) {
  const std::filesystem::path relative = path.lexically_relative(std::filesystem::current_path());
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

std::string SourceLine::name() const { return file + ":" + std::to_string(line); }

std::string SourceLine::text() const {
  constexpr std::size_t longest = 200;
  std::ifstream source(file);
  std::string found;
  for (std::uint32_t i = 0; i < line; ++i) {
    if (!std::getline(source, found)) {
      return {};
    }
  }
  found.erase(0, found.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  found.erase(0, found.find_first_not_of(" \t"));
  return found.substr(0, std::min(found.find_last_not_of(" \t\r") + 1, longest));
}

class Twin::Process {
 public:
  explicit Process(const subjects::Program& program) : program_(program), child_(program.command) {
    const auto take_opening = [this](std::string_view& bytes) {
      const std::size_t end = bytes.find('\n');
      std::string_view rest = bytes.substr(std::min(end, bytes.size() - 1) + 1);
      std::uint32_t size = 0;
      if (end == std::string_view::npos || !sdk::take(rest, size) || rest.size() < size) {
        return false;
      }
      greeting = bytes.substr(0, end);
      table = rest.substr(0, size);
      bytes = rest.substr(size);
      return true;
    };
    if (const std::optional<Run> lost = converse({}, take_opening)) {
      throw RunError("the exact twin did not start: it " + lost->message);
    }
  }

  /// `take` removes what is whole, and says whether that is all. Returns what became of the next
  /// case if it is not.
  template <class Take>
  std::optional<Run> converse(std::string_view unsent, const Take& take) {
    const os::Seconds patience = std::max(least_patience, program_.timeout);
    for (Clock::time_point latest = Clock::now(); !program_.stopped();) {
      const std::size_t before = received_.size();
      const bool alive = child_.pump(unsent, received_);
      latest = received_.size() != before ? Clock::now() : latest;

      std::string_view bytes = received_;
      const bool done = take(bytes);
      received_.erase(0, received_.size() - bytes.size());
      if (done) {
        return std::nullopt;
      }
      if (!alive) {
        const std::string words = child_.last_words();
        return loss(Status::crashed, child_.ending().value_or("ended") +
                                         (words.empty() ? "" : "; its last words: " + words));
      }
      if (Clock::now() - latest > patience) {
        return loss(Status::hung, "did not end");
      }
    }
    return loss(Status::interrupted, "was interrupted");
  }

  std::string greeting, table;

 private:
  static Run loss(Status status, std::string message) {
    Run run;
    run.report.status = status;
    run.message = std::move(message);
    return run;
  }

  const subjects::Program& program_;
  os::Child child_;
  std::string received_;
};

Twin::Twin(subjects::Program program) : program_(std::move(program)) {
  const Process& first = *idle_.emplace_back(std::make_unique<Process>(program_));
  std::istringstream line(first.greeting);
  greeting_ = format::JsonStream(line).next().value_or(format::Json());
  sites_ = sites_in(first.table);

  const format::Json& ops = format::object_at(greeting_, "ops");
  for (std::size_t i = 0; i < ops.keys.size(); ++i) {
    for (const format::Json& type : ops.items[i].items) {
      places_.emplace(ops.keys[i] + " " + type.text, places_.size());
    }
  }
}

Twin::~Twin() = default;

bool Twin::offers(const Target& target) const { return places_.contains(name_of(target)); }

Twin::Account Twin::account_of(const Query& query) const {
  return {places_.at(name_of(query.target)), query.part, query.is_probe};
}

bool Twin::has_given_up(const Query& query) const {
  const std::lock_guard lock(mutex_);
  const auto found = waste_.find(account_of(query));
  return found != waste_.end() && found->second >= most_waste;
}

const Site& Twin::site(SiteId id) const {
  static const Site nowhere;
  return id < sites_.size() ? sites_[id] : nowhere;
}

std::set<std::uint32_t> Twin::sides_taken(const Target& target) const {
  const std::lock_guard lock(mutex_);
  const auto found = sides_taken_.find(places_.at(name_of(target)));
  return found == sides_taken_.end() ? std::set<std::uint32_t>() : found->second;
}

std::string Twin::obstacle(const Run& run) const {
  const SourceLine& line = site(run.report.site).inner;
  const std::string because = line.file.empty() ? ": " : ", because of " + line.name() + ": ";
  switch (run.report.status) {
    case Status::escaped:
      return because + "a number goes to code whose source was not given, or to assembly";
    case Status::bits_read:
      return because + "it computes with the bits of a float";
    case Status::stale:
      return because + "it keeps a number from one call to the next";
    case Status::other_type:
      return because + "it uses a type of float other than float, double and long double";
    case Status::threaded:
      return because + "it starts a thread";
    case Status::rounding_changed:
      return because + "it changes the rounding mode";
    case Status::too_many_numbers:
      return because + "one call makes more than " + std::to_string(twin::most_boxes) +
             " numbers, or more than fit in 128 MiB. A loop may never end without rounding";
    case Status::too_much_work:
      return because + "one call did not end within " + std::to_string(twin::most_work) + " steps";
    case Status::imprecise:
      return ": " + std::to_string(twin::most_bits) + " bits do not settle its answer";
    case Status::threw:
      return ": in exact arithmetic it throws an exception";
    default:
      return ": in exact arithmetic it " + run.message;
  }
}

twin::Request Twin::request_for(const Query& query) const {
  const auto& [op, type, function, conventions] = query.target;
  twin::Request request;
  request.place = places_.at(name_of(query.target));
  request.part = query.part;
  request.promoted = static_cast<std::uint32_t>(query.promoted.size());
  request.forced = query.forced;
  request.mode = query.mode;
  request.wants_decisions = query.wants_decisions;
  request.wants_branches = query.counts_branches;

  request.inputs = {plain_form(op->inputs, type), plain_form(op->outputs, type)};
  request.outputs = request.inputs[1];
  if (query.part >= sdk::assume_part) {
    request.outputs[0].type = type;
  }

  const bool assumes_unit = format::is_set(greeting_, "assumes_unit");
  for (std::size_t i = 0; i < op->inputs.size() && !op->normalises; ++i) {
    const Field& field = op->inputs[i];
    const twin::Unit unit = unit_of(*op, field.role, assumes_unit);
    const ops::Sizes last = field.sizes[std::max<std::size_t>(field.rank, 1) - 1];
    if (unit != twin::Unit::none && last.min == last.max) {
      const std::uint32_t width = unit == twin::Unit::rotation_matrix ? 9 : last.min;
      request.inputs[0][i] = {type, unit, static_cast<std::uint16_t>(width)};
    }
  }
  return request;
}

std::unique_ptr<Twin::Process> Twin::borrow() {
  {
    const std::lock_guard lock(mutex_);
    if (!idle_.empty()) {
      std::unique_ptr<Process> process = std::move(idle_.back());
      idle_.pop_back();
      return process;
    }
  }
  return std::make_unique<Process>(program_);
}

/// Adds to `runs` in order, and stops short if the process is lost.
void Twin::ask(const Query& query, twin::Request request, std::span<const std::string> cases,
               std::vector<Run>& runs) {
  request.cases = static_cast<std::uint32_t>(cases.size());
  std::string bytes;
  sdk::put(bytes, request);
  for (const SiteId id : query.promoted) {
    sdk::put(bytes, id);
  }
  for (const std::string& records : cases) {
    sdk::put(bytes, static_cast<std::uint32_t>(records.size()));
    bytes += records;
  }

  const Account key = account_of(query);
  const std::size_t wanted = runs.size() + cases.size();
  bool given_up = false;
  const auto charge = [&](const Run& run) {
    if (const unsigned waste = waste_of(run.report.status); waste != 0) {
      const std::lock_guard lock(mutex_);
      first_waste_.emplace(key, run);
      given_up = (waste_[key] += query.forced.count == 0 ? waste : 0) >= most_waste;
    }
  };

  std::vector<std::uint32_t> sides;
  std::unique_ptr<Process> process = borrow();
  std::optional<Run> lost = process->converse(bytes, [&](std::string_view& received) {
    while (take_run(received, request.mode == twin::Mode::traced, runs, sides)) {
      charge(runs.back());
    }
    return runs.size() == wanted || given_up;
  });
  if (lost && (request.one_by_one || lost->report.status != Status::crashed)) {
    charge(runs.emplace_back(std::move(*lost)));
  }

  const std::lock_guard lock(mutex_);
  sides_taken_[request.place].insert(sides.begin(), sides.end());
  if (!lost && runs.size() == wanted) {
    idle_.push_back(std::move(process));
  }
}

std::vector<Run> Twin::run(const Query& query, std::span<const Record> inputs,
                           std::span<const Record> replies) {
  const subjects::RecordCodec in_codec{query.target.op->inputs, query.target.type, true};
  const subjects::RecordCodec out_codec{query.target.op->outputs, query.target.type, true};
  std::vector<std::string> cases;
  cases.reserve(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    cases.push_back(in_codec.write(inputs[i]));
    cases.back() += replies.empty() ? "" : out_codec.write(replies[i]);
  }

  std::vector<Run> runs;
  runs.reserve(inputs.size());
  twin::Request request = request_for(query);
  for (; runs.size() < inputs.size(); request.one_by_one = true) {
    stop_if_asked();
    if (program_.stopped()) {
      runs.emplace_back().report.status = Status::interrupted;
    } else if (has_given_up(query)) {
      const std::lock_guard lock(mutex_);
      runs.resize(inputs.size(), first_waste_.at(account_of(query)));
    } else {
      ask(query, request, std::span(cases).subspan(runs.size()), runs);
    }
  }
  return runs;
}

Run Twin::run_one(const Query& query, const Record& in) {
  return std::move(run(query, {&in, 1}).front());
}

}  // namespace plumbline::exact_run
