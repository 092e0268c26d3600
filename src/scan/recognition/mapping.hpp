// A mapping between a function's parts and the fields of a built-in operation, and the reply that
// it gives to a case. It pairs each slice of a field with one part, through some conversions.
#pragma once

#include "check/model/subject.hpp"
#include "scan/conversions.hpp"
#include "scan/recognition/hints.hpp"

namespace plumbline::scan {

/// A field of an operation, or as much of it as one part can stand for, such as one of three
/// angles.
struct Slice {
  std::size_t field;
  Sort sort;
  std::size_t first, count;

  /// Whether the field has other slices too.
  bool is_partial = false;

  /// Where the part stands for a value that is worked out from the field.
  std::optional<DerivedInput> derived{};
};

/// The slice's numbers among those of its field.
template <class N>
std::span<const N> numbers_in(const Slice& slice, std::span<const N> field) {
  return slice.is_partial ? field.subspan(slice.first, slice.count) : field;
}

/// One part, and the slice that it stands for.
struct Pairing {
  Slice slice;
  const Part* part;
  Steps steps{};

  /// Whether the part is a point on the ray, which stands for its t.
  bool is_along = false;

  /// Whether it takes one component of the part, and leaves the others to other pairings.
  bool is_component = false;
};

/// How the function says that there is no answer.
enum class Refusal : std::uint8_t { never, by_flag, by_negative, by_largest };

/// The ways in which a library's conventions may differ from ours, as bits.
enum Difference : unsigned {
  transposed_matrices = 1,
  w_comes_first = 2,
  plane_at_d = 4,
  in_degrees = 8,
  squared_lengths = 16,
  other_euler_order = 32,
  all_differences = 63,
};

struct Mapping {
  const check::Operation* op = nullptr;

  /// The length of the operation's lists, or the side of its matrices, where those may vary.
  std::size_t size = 0;

  std::vector<Pairing> inputs{}, outputs{};
  Refusal refusal = Refusal::never;
  const Part* flag = nullptr;

  /// Whether it takes a whole line for the ray, so that a hit behind the origin is declined.
  bool takes_a_line = false;

  const Hints* hints = nullptr;

  /// The one value of the last input that the function is for. See Hints::choices.
  std::optional<int> choice{};

  check::Conventions conventions = 0;

  /// Whether a refusal is the answer `none`. If not, it is declined.
  [[nodiscard]] bool can_miss() const;

  /// Whether the kind follows from the length of a list, or from the flag if there is no list.
  [[nodiscard]] bool counts() const { return hints->kinds.front().has_value(); }

  /// What a function claims by not refusing, if anything.
  [[nodiscard]] std::optional<Kind> kind_of_an_answer() const;
};

bool is_list(const check::Field& field);
bool has_euler_angles(const check::Operation& op);

/// Whether it finds the t at which a ray, given by its first two inputs, meets a shape.
bool casts_a_ray(const check::Operation& op);

/// With `split`, three angles are three slices. A list is one slice, whose count is an item's.
std::vector<Slice> slices_of(std::span<const check::Field> fields, std::size_t size, bool split);

/// From our numbers to the part's. Empty if the part cannot stand for the slice.
std::optional<Steps> input_steps(const check::Operation& op, const Slice& slice, const Part& part,
                                 unsigned differences);

/// Each way in which the part may be this output.
std::vector<Pairing> output_pairings(const check::Operation& op, const Slice& slice,
                                     const Part& part, unsigned differences);

Numbers input_for(const Mapping& mapping, const Function& function, const check::Record& in);
Numbers output_of(const Pairing& pairing, const check::Record& in, const Numbers& answer);

/// What the generated binding would reply. writing/binding.cpp must agree with it.
check::Reply reply_of(const Mapping& mapping, const check::Record& in,
                      const std::optional<Numbers>& answer);

}  // namespace plumbline::scan
