// Private: what `check` returns. Its public methods are described in docs/own-functions.md.
#pragma once

#include <plumbline/sdk/mistakes.hpp>

namespace plumbline::sdk {

/// A definition and the code that the server runs for it, kept in step.
class Draft {
 public:
  Draft(Server& server, std::string name, ops::Type type)
      : definition(std::make_shared<Definition>(Definition{std::move(name), type})),
        offer(&server.add(definition->name, {}, type, {})) {
    offer->parts.resize(first_ensure_part);
  }

  void add_inputs(const Pieces& pieces, const Claim* claims, const Details* details) const {
    for (std::size_t i = 0; i < pieces.size; ++i) {
      definition->inputs.push_back(
          field_of(*pieces.forms[i], claims[i], details[i], false, definition->type));
    }
  }

  void set_outputs(bool has_kind, const Pieces& pieces, const Claim* claims,
                   const Details* details) const {
    std::vector<Field>& outputs = definition->outputs;
    outputs.clear();
    if (has_kind) {
      outputs.push_back(kind_field());
    }
    for (std::size_t i = 0; i < pieces.size; ++i) {
      outputs.push_back(field_of(*pieces.forms[i], claims[i], details[i], true, definition->type));
    }
    name_the_rest(outputs, has_kind ? 1 : 0, "result");
    publish();
  }

  void publish() const {
    offer->definition = definition->json();
    offer->layout = {offline_fields(definition->inputs), offline_fields(definition->outputs)};
  }

  /// The parts share it, which also keeps the names in the offer's layout alive.
  std::shared_ptr<Definition> definition;
  Server::Offer* offer;
};

/// Follows a mistake, and takes anything, so that there is no second error.
struct Ignored {
  template <class... X>
  Ignored reference(const X&...) {
    return {};
  }
  template <class... X>
  Ignored assume(const X&...) {
    return {};
  }
  template <class... X>
  Ignored ensure(const X&...) {
    return {};
  }
  template <class... X>
  Ignored gives(const X&...) {
    return {};
  }
  template <class... X>
  Ignored without(const X&...) {
    return {};
  }
};

template <class S>
class Check {
  using Run = Parts<S>;

 public:
  template <class Function, class... Roles>
  Check(Server& server, std::string name, Function function, const Roles&... roles)
      : draft_(server, std::move(name), ops::type_of<typename Run::T>()) {
    constexpr Pieces inputs = S::input_values();
    std::size_t place = 0;
    (draft_.add_inputs(pieces_for<Roles>(*inputs.forms[place++]), Roles::claims.data(),
                       roles.details.data()),
     ...);
    name_the_rest(draft_.definition->inputs, 0, "input");

    constexpr Pieces outputs = S::unstated_outputs();
    const std::array<Claim, outputs.size> claims{};
    const std::array<Details, outputs.size> details{};
    draft_.set_outputs(S::has_kind, outputs, claims.data(), details.data());
    set_answer(function_part, std::move(function));
  }

  /// The answer that the function should give, in exact arithmetic.
  template <class Function, If<is_reference<S, Function>> = 0>
  Check reference(Function function) {
    set_answer(reference_part, std::move(function));
    draft_.definition->has_reference = true;
    return published();
  }

  /// Leaves out the cases for which `condition` is false. It runs only if the earlier ones hold.
  template <class Condition, If<is_assumption<S, Condition>> = 0>
  Check assume(Condition condition) {
    Server::Function& part = draft_.offer->parts[assume_part];
    part = [condition, earlier = part, definition = draft_.definition](
               std::string_view record) mutable -> typename Run::Reply {
      if (earlier) {
        if (auto reply = earlier(record); reply != Run::verdict(true)) {
          return reply;
        }
      }
      const std::optional<bool> holds = Run::holds(condition, *definition, record);
      return holds ? typename Run::Reply(Run::verdict(*holds)) : std::nullopt;
    };
    draft_.definition->has_assumption = true;
    return published();
  }

  /// `property` takes the reply and then the inputs. It returns a residual that should be zero or
  /// less, or a bool that should be true.
  template <class Property, If<is_property<S, Property>> = 0>
  Check ensure(const std::string& name, Property property) {
    draft_.offer->parts.emplace_back(
        [property, definition = draft_.definition](std::string_view records) mutable {
          return Run::residual(property, *definition, records);
        });
    constexpr bool is_bool = std::is_same_v<typename Run::template Ensured<Property>, bool>;
    add_item(draft_.definition->properties,
             "{\"name\":" + json_string(name) + ",\"bool\":" + json_flag(is_bool) + '}');
    return published();
  }

  /// Says what each output is.
  template <class... Roles, If<(stated_outputs<S, Roles...>().size > 0)> = 0>
  Check gives(const Roles&... roles) {
    const Members<Roles...> all{{roles.details[0]...}};
    draft_.set_outputs(S::has_kind, stated_outputs<S, Roles...>(), all.claims.data(),
                       all.details.data());
    return *this;
  }

  /// Switches a learned check off.
  Check without(const std::string& learned_check) {
    add_item(draft_.definition->switched_off, json_string(learned_check));
    return published();
  }

  // A call that fits none of the above ends here.
  Ignored reference(Refused<Mistake::reference>) { return {}; }
  Ignored assume(Refused<Mistake::assume>) { return {}; }
  Ignored ensure(const std::string&, Refused<Mistake::ensure>) { return {}; }

  template <class... Rest>
  Ignored gives(Refused<Mistake::gives>, const Rest&...) {
    return {};
  }

 private:
  template <class Function>
  void set_answer(Part part, Function function) {
    draft_.offer->parts[part] = [function,
                                 definition = draft_.definition](std::string_view record) mutable {
      return Run::answer(function, *definition, record);
    };
  }

  Check published() {
    draft_.publish();
    return *this;
  }

  Draft draft_;
};

}  // namespace plumbline::sdk
