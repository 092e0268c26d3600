// Private: the object that `check` returns. Its methods `reference`, `assume`, `ensure`, `gives`
// and `without` are public.
#pragma once

#include <plumbline/sdk/check/misuse.hpp>

namespace plumbline::sdk {

/// Builds an operation's definition, and keeps the server's copy of it up to date.
class DefinitionBuilder {
 public:
  DefinitionBuilder(Server& server, std::string name, ops::Type type)
      : definition(std::make_shared<Definition>(Definition{std::move(name), type})),
        bound(&server.add(definition->name, {}, type, {})) {
    bound->parts.resize(first_ensure_part);
  }

  void add_inputs(const FieldTypes& fields, const StaticRole* static_roles,
                  const RoleDetails* details) const {
    for (std::size_t i = 0; i < fields.size; ++i) {
      definition->inputs.push_back(
          field_of(*fields.types[i], static_roles[i], details[i], false, definition->type));
    }
  }

  void set_outputs(bool has_kind, const FieldTypes& fields, const StaticRole* static_roles,
                   const RoleDetails* details) const {
    std::vector<Field>& outputs = definition->outputs;
    outputs.clear();
    if (has_kind) {
      outputs.push_back(kind_field());
    }
    for (std::size_t i = 0; i < fields.size; ++i) {
      outputs.push_back(
          field_of(*fields.types[i], static_roles[i], details[i], true, definition->type));
    }
    name_the_rest(outputs, has_kind ? 1 : 0, "result");
    publish();
  }

  void publish() const {
    bound->definition = definition->json();
    bound->layout = {offline_fields(definition->inputs), offline_fields(definition->outputs)};
  }

  /// The functions that the server runs share it. That keeps alive the names in `bound->layout`.
  std::shared_ptr<Definition> definition;
  Server::BoundFunction* bound;
};

/// What a call returns after a misuse. It takes anything, so that there is no second error.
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
  using Call = Invoker<S>;

 public:
  template <class Function, class... Roles>
  Check(Server& server, std::string name, Function function, const Roles&... roles)
      : builder_(server, std::move(name), ops::type_of<typename Call::T>()) {
    constexpr FieldTypes inputs = S::input_values();
    std::size_t place = 0;
    (builder_.add_inputs(field_types_for<Roles>(*inputs.types[place++]), Roles::static_roles.data(),
                         roles.details.data()),
     ...);
    name_the_rest(builder_.definition->inputs, 0, "input");

    constexpr FieldTypes outputs = S::unstated_outputs();
    const std::array<StaticRole, outputs.size> static_roles{};
    const std::array<RoleDetails, outputs.size> details{};
    builder_.set_outputs(S::has_kind, outputs, static_roles.data(), details.data());
    set_answer(function_part, std::move(function));
  }

  /// The answer that the function should give, in exact arithmetic.
  template <class Function, If<is_reference<S, Function>> = 0>
  Check reference(Function function) {
    set_answer(reference_part, std::move(function));
    builder_.definition->has_reference = true;
    return published();
  }

  /// Leaves out the cases for which `condition` is false. It runs only if the earlier ones hold.
  template <class Condition, If<is_assumption<S, Condition>> = 0>
  Check assume(Condition condition) {
    Server::Function& part = builder_.bound->parts[assume_part];
    part = [condition, earlier = part, definition = builder_.definition](
               std::string_view record) mutable -> typename Call::Reply {
      if (earlier) {
        if (auto reply = earlier(record); reply != Call::verdict(true)) {
          return reply;
        }
      }
      const std::optional<bool> holds = Call::holds(condition, *definition, record);
      return holds ? typename Call::Reply(Call::verdict(*holds)) : std::nullopt;
    };
    builder_.definition->has_assumption = true;
    return published();
  }

  /// `property` takes the reply and then the inputs. It returns a residual that should be zero or
  /// less, or a bool that should be true.
  template <class Property, If<is_property<S, Property>> = 0>
  Check ensure(const std::string& name, Property property) {
    builder_.bound->parts.emplace_back(
        [property, definition = builder_.definition](std::string_view records) mutable {
          return Call::residual(property, *definition, records);
        });
    constexpr bool is_bool = std::is_same_v<typename Call::template Ensured<Property>, bool>;
    add_item(builder_.definition->properties,
             "{\"name\":" + json_string(name) + ",\"bool\":" + member_text(is_bool) + '}');
    return published();
  }

  /// Says what each output is.
  template <class... Roles, If<(stated_outputs<S, Roles...>().size > 0)> = 0>
  Check gives(const Roles&... roles) {
    const Members<Roles...> all{{roles.details[0]...}};
    builder_.set_outputs(S::has_kind, stated_outputs<S, Roles...>(), all.static_roles.data(),
                         all.details.data());
    return *this;
  }

  /// Switches a learned check off.
  Check without(const std::string& learned_check) {
    add_item(builder_.definition->switched_off, json_string(learned_check));
    return published();
  }

  // A call that fits none of the above ends here.
  Ignored reference(Refused<Misuse::reference>) { return {}; }
  Ignored assume(Refused<Misuse::assume>) { return {}; }
  Ignored ensure(const std::string&, Refused<Misuse::ensure>) { return {}; }

  template <class... Rest>
  Ignored gives(Refused<Misuse::gives>, const Rest&...) {
    return {};
  }

 private:
  template <class Function>
  void set_answer(Part part, Function function) {
    builder_.bound->parts[part] =
        [function, definition = builder_.definition](std::string_view record) mutable {
          return Call::answer(function, *definition, record);
        };
  }

  Check published() {
    builder_.publish();
    return *this;
  }

  DefinitionBuilder builder_;
};

}  // namespace plumbline::sdk
