#include "prove/diagnosis.hpp"

#include <algorithm>

namespace plumbline::prove {
namespace {

constexpr std::size_t longest_expression = 160;
constexpr std::size_t most_widened_lines = 6;

using Line = std::pair<std::uint32_t, std::uint32_t>;

Line key_of(const Instruction* at) { return at == nullptr ? Line() : Line(at->file, at->line); }

const Instruction* origin_of(const Obligation& obligation) {
  return obligation.origin != nullptr ? obligation.origin : obligation.site;
}

bool is_about_bits(const Obligation& obligation) {
  return obligation.violation <= Violation::rounding;
}

int precedence_of(Operator op) {
  switch (op) {
    case Operator::input:
      return 3;
    case Operator::add:
    case Operator::subtract:
      return 1;
    case Operator::multiply:
    case Operator::quotient:
    case Operator::remainder:
      return 2;
    default:
      return 0;
  }
}

/// Appends the value as it was computed, such as "(b.x - a.x) * 2", in brackets if it binds less
/// tightly than `least`. It stops once `text` is longer than longest_expression.
void append_formula(const Expr& value, int least, const std::vector<std::string>& names,
                    std::string& text) {
  if (text.size() > longest_expression) {
    return;
  }
  if (value.is_constant() || value.term->op == Operator::input) {
    text += value.is_constant() ? value.constant.str()
                                : names.at(static_cast<std::size_t>(value.term->left.constant));
    return;
  }

  constexpr std::array symbols{"",     " + ",   " - ", " * ", " / ", " % ",
                               " >> ", " mod ", " & ", " | ", " ^ "};
  const Term& term = *value.term;
  const int own = precedence_of(term.op);
  const bool is_negation = term.op == Operator::subtract && term.left.is(0);
  const bool is_shift = term.op == Operator::floor && is_power_of_two(term.right.constant);
  const Operator shown = term.op == Operator::floor && !is_shift ? Operator::quotient : term.op;

  text += own < least ? "(" : "";
  if (!is_negation) {
    append_formula(term.left, own == 0 ? 2 : own, names, text);
  }
  text += is_negation ? "-" : symbols[static_cast<std::size_t>(shown)];
  append_formula(is_shift ? Expr(Int(msb(term.right.constant))) : term.right,
                 own == 0 ? 2 : own + 1, names, text);
  text += own < least ? ")" : "";
}

/// The width of a type like the obligation's that holds `values`.
unsigned width_for(const Obligation& obligation, const Interval& values) {
  if (obligation.violation == Violation::rounding) {
    const unsigned zeros = msb(obligation.allowed.high) - obligation.width;
    return signed_bits(values.magnitude() - 1) - 1 - zeros;
  }
  const bool is_unsigned = obligation.allowed.high >= power_of_two(obligation.width - 1);
  return is_unsigned ? signed_bits(values.magnitude()) - 1 : values.bits();
}

/// The width of the next wider type, or 0 if there is none.
unsigned next_width(const Obligation& obligation) {
  if (obligation.violation == Violation::rounding) {
    return obligation.width == 24 ? 53 : 0;
  }
  return obligation.width <= 64 ? 2 * obligation.width : 0;
}

Obligation widened(Obligation obligation, unsigned width) {
  const Int factor = power_of_two(width - obligation.width);
  Interval& allowed = obligation.allowed;
  allowed.low *= factor;
  allowed.high = obligation.violation == Violation::rounding ? allowed.high * factor
                                                             : (allowed.high + 1) * factor - 1;
  obligation.width = width;
  return obligation;
}

/// The obligations of the code with these lines computed in `width` bits.
std::vector<Obligation> with_wider(const Paths& paths, const std::set<Line>& lines, bool of_floats,
                                   unsigned width) {
  std::vector<Obligation> all;
  for (const Obligation& obligation : paths.obligations()) {
    const bool changes = is_about_bits(obligation) && obligation.width < width &&
                         (obligation.violation == Violation::rounding) == of_floats &&
                         lines.contains(key_of(origin_of(obligation)));
    all.push_back(changes ? widened(obligation, width) : obligation);
  }

  // What those lines take from others is now widened, and so must not have wrapped.
  for (const Obligation& operand : paths.operands()) {
    if (!of_floats && lines.contains(key_of(operand.site)) &&
        !lines.contains(key_of(origin_of(operand)))) {
      all.push_back(operand);
    }
  }
  return all;
}

/// Adds the lines of the instruction's statement. A line that ends in none of ; { } : continues it.
void add_statement(const Program& program, const Instruction* at, std::set<Line>& lines) {
  constexpr std::uint32_t furthest = 4;
  const auto goes_on = [file = line_of(program, at).file](std::uint32_t line) {
    const std::string text = SourceLine{file, line}.text();
    return !text.empty() && text.find("//") == text.npos && !text.starts_with('#') &&
           std::string_view(";{}:/").find(text.back()) == text.npos;
  };
  lines.insert(key_of(at));
  for (std::uint32_t line = at->line; line < at->line + furthest && goes_on(line); ++line) {
    lines.emplace(at->file, line + 1);
  }
  for (std::uint32_t line = at->line - 1; line + furthest >= at->line && goes_on(line); --line) {
    lines.emplace(at->file, line);
  }
}

/// The variable that the instruction's statement sets, if its name is in the source there. clang
/// numbers the variables that share a name, and also names its own temporaries.
std::string variable_at(const Program& program, const Instruction* at) {
  SourceLine line = line_of(program, at);
  std::string source = line.text();
  line.line -= line.line > 1 ? 1 : 0;
  source = " " + line.text() + " " + source + " ";

  const auto is_in_a_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  for (std::string name = at->text; !name.empty(); name.pop_back()) {
    for (std::size_t i = source.find(name); i != source.npos; i = source.find(name, i + 1)) {
      if (!is_in_a_name(source[i - 1]) && !is_in_a_name(source[i + name.size()])) {
        return name;
      }
    }
    if (std::isdigit(static_cast<unsigned char>(name.back())) == 0) {
      break;
    }
  }
  return "";
}

}  // namespace

SourceLine line_of(const Program& program, const Instruction* instruction) {
  if (instruction == nullptr) {
    return {};
  }
  return {exact_run::shown_path(
              std::filesystem::path(program.files[instruction->file]).lexically_normal()),
          instruction->line};
}

Number reported_size(const Paths& paths, const Int& size) {
  Int highest = 0;
  for (const Term* input : paths.algebra.inputs()) {
    highest = std::max(highest, input->range.high);
  }
  const bool is_least_integer = size == highest + 1 && size > 64 && is_power_of_two(size);
  return static_cast<Number>(is_least_integer ? highest : size);
}

Limit limit_of(const Program& program, Solver& solver, const Obligation& obligation,
               const Int& size, const std::vector<std::string>& names) {
  constexpr std::array causes{"overflow", "wrap", "rounding", "stop"};
  Limit limit{causes.at(static_cast<std::size_t>(obligation.violation)), obligation.what,
              line_of(program, origin_of(obligation)), line_of(program, obligation.site)};
  if (is_about_bits(obligation)) {
    const Interval beyond = solver.bound_at(obligation, size);
    append_formula(obligation.value, 0, names, limit.expression);
    if (limit.expression.size() > longest_expression) {
      limit.expression.clear();
    }
    limit.bits = obligation.width;
    limit.bits_beyond = width_for(obligation, beyond);
    limit.bits_for_all = width_for(obligation, solver.bound_at(obligation, solver.full_size()));
    limit.is_negative = obligation.allowed.low == 0 && beyond.low < 0;
  }
  return limit;
}

std::optional<Widening> widening_for(const Program& program, const Paths& paths,
                                     const Obligation& obligation, const Int& range) {
  if (!is_about_bits(obligation) || next_width(obligation) == 0 ||
      origin_of(obligation) == nullptr) {
    return std::nullopt;
  }

  Widening widening{variable_at(program, origin_of(obligation)), {}, next_width(obligation), 0};
  std::set<Line> lines;
  for (const Instruction* next = origin_of(obligation);
       next != nullptr && widening.lines.size() < most_widened_lines &&
       !lines.contains(key_of(next));) {
    add_statement(program, next, lines);
    widening.lines.push_back(line_of(program, next));
    const std::vector<Obligation> changed =
        with_wider(paths, lines, obligation.violation == Violation::rounding, widening.bits);

    Solver solver(paths);
    const Solver::Obligations all = addresses_of(changed);
    const Solver::Obligations open = solver.in_doubt_at(all, range + 1);
    if (open.empty()) {
      widening.range = reported_size(paths, solver.bounded_size(all, solver.full_size()));
      return widening;
    }
    next = is_about_bits(*open.front()) ? origin_of(*open.front()) : nullptr;
  }
  return std::nullopt;
}

}  // namespace plumbline::prove
