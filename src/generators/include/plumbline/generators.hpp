// The audit's hard cases, for your own GoogleTest and RapidCheck suites. C++17.
//
//     for (const auto& c : hard_cases<plumbline::ops::Orient2d, float>().take(1000)) {
//       EXPECT_EQ(orient(c.in.a, c.in.b, c.in.c), *c.out.sign) << c;
//     }
//
// Link with plumbline::generators. For `shrinking`, include <rapidcheck.h> first. A wrong world,
// range or type throws a std::runtime_error. The namespace `detail` is private.
#pragma once

#include <ostream>
#include <plumbline/generators/source.hpp>
#include <plumbline/sdk.hpp>
#include <tuple>

namespace plumbline::generators {

/// Printing a case writes `json`.
struct Described {
  /// The family of inputs that it was drawn from, such as "collinear" or "far".
  std::string regime;

  /// One line with exact digits. For an operation, `plumbline audit --input` reads it.
  std::string json;

  friend std::ostream& operator<<(std::ostream& stream, const Described& described) {
    return stream << described.json;
  }
};

template <class Op, class T>
struct HardCase : Described {
  typename Op::template In<T> in;

  /// The exact answer, rounded to nearest. A member is empty if it has no single right value. Plain
  /// float code will differ from it on ill-conditioned cases: only an audit excuses rounding.
  typename Op::template Out<T> out;
};

template <class... Arguments>
struct HardArguments : Described {
  std::tuple<Arguments...> in;
};

namespace detail {

/// The type that the SDK would give a function that takes these arguments.
template <class... Arguments>
inline constexpr ops::Type type_of_arguments = sdk::Signature<bool, Arguments...>::real_size() ==
                                                       sizeof(float)
                                                   ? ops::Type::f32
                                                   : ops::Type::f64;

template <class Argument, class Role>
void add_fields(std::vector<sdk::Field>& fields, const Role& role) {
  constexpr sdk::FieldTypes pieces = sdk::field_types_for<Role>(sdk::info_of<Argument>);
  static_assert(pieces.size > 0, "hard_arguments: a role does not fit the type of its argument");
  for (std::size_t i = 0; i < pieces.size; ++i) {
    fields.push_back(
        sdk::field_of(*pieces.types[i], Role::static_roles[i], role.details[i], false));
  }
}

struct Access;

}  // namespace detail

/// An endless supply of cases. It starts in the audit's default world, with features from 1e-4 and
/// coordinates up to 1e5. In a limited world, quaternions and axes have unit length, and degenerate
/// input such as a zero direction is left out. Copies are cheap.
template <class Case>
class Cases {
 public:
  /// From each regime in turn. The same seed gives the same cases, in one version of the tool.
  [[nodiscard]] std::vector<Case> take(std::size_t count, std::uint64_t seed = 1) const {
    std::vector<Case> cases;
    for (const detail::DrawnPtr& drawn : detail::draw_many(source_, count, seed)) {
      cases.push_back(read_(detail::packed(*drawn)));
    }
    return cases;
  }

  /// With this smallest feature and this largest coordinate.
  [[nodiscard]] Cases in_world(double min, double max) const {
    return {detail::in_world(*source_, min, max), read_};
  }

  /// With the whole range of the type. An operation then also gets NaNs and degenerate input.
  [[nodiscard]] Cases in_full_world() const { return {detail::in_full_world(*source_), read_}; }

 private:
  friend detail::Access;
  using Read = std::function<Case(const detail::Packed&)>;

  Cases(detail::SourcePtr source, Read read) : source_(std::move(source)), read_(std::move(read)) {}

  detail::SourcePtr source_;
  Read read_;
};

struct detail::Access {
  template <class Case, class Read>
  static Cases<Case> cases(SourcePtr source, Read read) {
    return {std::move(source), std::move(read)};
  }

  template <class Case>
  static auto parts(const Cases<Case>& cases) {
    return std::pair(cases.source_, cases.read_);
  }
};

/// The cases of a built-in operation, with their right answers.
template <class Op, class T>
Cases<HardCase<Op, T>> hard_cases() {
  static constexpr ops::Type type = ops::type_of<T>();
  const auto read = [](const detail::Packed& packed) {
    HardCase<Op, T> result{{packed.regime, packed.json}, {}, {}};
    sdk::take_struct(packed.in, type, result.in);
    sdk::take_struct(packed.out, type, result.out);
    return result;
  };
  return detail::Access::cases<HardCase<Op, T>>(detail::built_in_source(Op::name, type), read);
}

/// Arguments for any function, with one of plumbline::roles for each, as `check` takes them.
template <class... Arguments, class... Roles>
Cases<HardArguments<Arguments...>> hard_arguments(const Roles&... roles) {
  static_assert(sizeof...(Arguments) == sizeof...(Roles),
                "hard_arguments: give one type and one role for each argument");
  constexpr ops::Type type = detail::type_of_arguments<Arguments...>;
  using Record = sdk::RecordSource<std::conditional_t<type == ops::Type::f32, float, double>>;

  std::vector<sdk::Field> fields;
  (detail::add_fields<Arguments>(fields, roles), ...);
  sdk::name_the_rest(fields, 0, "input");

  const auto read = [fields](const detail::Packed& packed) {
    HardArguments<Arguments...> result{{packed.regime, packed.json}, {sdk::blank<Arguments>()...}};
    std::string_view bytes = packed.in;
    Record record;
    record.open(bytes, fields);
    std::apply([&](auto&... argument) { (sdk::take_numbers(argument, record), ...); }, result.in);
    return result;
  };
  return detail::Access::cases<HardArguments<Arguments...>>(
      detail::source_of_roles(sdk::fields_json(fields), type), read);
}

#ifdef RC_ASSERT
namespace detail {

inline rc::Gen<DrawnPtr> shrinking_source(const SourcePtr& source) {
  const auto draw = [source](std::uint64_t seed) { return draw_one(source, seed); };
  const auto shrink = [](const DrawnPtr& drawn) {
    return rc::seq::filter(rc::seq::fromContainer(simpler_than(*drawn)),
                           [](const DrawnPtr& simpler) { return is_valid(*simpler); });
  };
  const auto seeds =
      rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
  return rc::gen::shrink(rc::gen::map(seeds, draw), shrink);
}

}  // namespace detail

/// A RapidCheck generator. It shrinks as the audit does, moving equal numbers together so that a
/// degeneracy survives, and stays in the world. RapidCheck's seed chooses the cases.
template <class Case>
rc::Gen<Case> shrinking(const Cases<Case>& cases) {
  const auto parts = detail::Access::parts(cases);
  return rc::gen::map(detail::shrinking_source(parts.first),
                      [read = parts.second](const detail::DrawnPtr& drawn) {
                        return read(detail::packed(*drawn));
                      });
}
#endif

}  // namespace plumbline::generators
