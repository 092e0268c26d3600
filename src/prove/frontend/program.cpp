#include "prove/frontend/program.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <iomanip>
#include <memory>

#include "check/model/errors.hpp"

namespace plumbline::prove {
namespace {

template <class X>
X next(std::istream& text) {
  X value{};
  if constexpr (std::is_enum_v<X>) {
    value = static_cast<X>(next<int>(text));
  } else if constexpr (std::is_same_v<X, std::string>) {
    text >> std::quoted(value);
  } else {
    text >> value;
  }
  return value;
}

std::vector<std::int64_t> next_numbers(std::istream& text) {
  std::vector<std::int64_t> numbers(next<std::size_t>(text));
  for (std::int64_t& number : numbers) {
    text >> number;
  }
  return numbers;
}

// The members in braces are read from left to right.
Routine next_routine(std::istream& text) {
  using Count = std::uint32_t;
  Routine routine{next<std::string>(text), next_numbers(text), {}};
  for (auto left = next<std::size_t>(text); left > 0 && text; --left) {
    routine.body.push_back({next<Opcode>(text), next<Count>(text), next<Count>(text),
                            next<Count>(text), next<Count>(text), next<Count>(text),
                            next<std::string>(text), next_numbers(text), next_numbers(text)});
  }
  return routine;
}

bool is_users_file(const std::string& path) {
  for (const char* folder : {"/include/c++/", "/include/plumbline/", "/lib/clang/",
                             "/subjects/exact_build_bindings.hpp"}) {
    if (path.find(folder) != std::string::npos) {
      return false;
    }
  }
  return !path.empty();
}

void mark_users_code(Program& program) {
  std::vector<bool> is_users(program.files.size());
  std::transform(program.files.begin(), program.files.end(), is_users.begin(), is_users_file);
  for (Routine& routine : program.routines) {
    for (Instruction& instruction : routine.body) {
      instruction.is_users = instruction.line != 0 && is_users.at(instruction.file);
    }
  }
}

}  // namespace

Program read_program(std::istream& text) {
  Program program;
  for (std::string word; text >> word;) {
    if (word == "start") {
      program.starts.push_back(next<std::size_t>(text));
    } else if (word == "function") {
      program.routines.push_back(next_routine(text));
    } else if (word == "constant") {
      program.constants.push_back({next<ConstantKind>(text), next<std::uint32_t>(text),
                                   next<std::string>(text), next_numbers(text)});
    } else if (word == "global") {
      program.globals.push_back(
          {next<std::string>(text), next<std::int64_t>(text), next<int>(text) != 0});
    } else if (word == "file") {
      program.files.push_back(next<std::string>(text));
    } else if (word == "end") {
      mark_users_code(program);
      return program;
    } else {
      break;
    }
  }
  throw check::RunError("clang's reading of the code is damaged");
}

std::string readable_name(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> plain(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  std::string name = plain ? plain.get() : symbol;

  // A function's static variable has that function's parameters in the middle of its name.
  if (const std::size_t end = name.rfind(")::"); end != std::string::npos && !name.ends_with(')')) {
    name.erase(0, end + 3);
  }
  return name.substr(0, name.find('(', 1));
}

}  // namespace plumbline::prove
