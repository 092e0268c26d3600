// exporter INPUT...: joins files of clang's unoptimised bitcode, and prints all that `main` and the
// static constructors can reach, as frontend/program.cpp reads it. It runs no LLVM pass, since
// those may use undefined behaviour to remove the very code that has it.
//
// The tool compiles this on first use, against the LLVM that belongs to the user's clang.
#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>

#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "exact_build/rewriter/modules.hpp"
#include "prove/exporter/instructions.hpp"
#include "prove/exporter/overflow_checks.hpp"

namespace plumbline::prove {
namespace {

/// A larger table is not exported, and so cannot be read.
constexpr unsigned long long largest_global = 1 << 18;

std::ostream& operator<<(std::ostream& out, const Numbers& numbers) {
  out << ' ' << numbers.size();
  for (const long long number : numbers) {
    out << ' ' << number;
  }
  return out;
}

/// The linker may replace a weak definition with one that we do not see.
bool is_final(IrValue global) {
  const LLVMLinkage linkage = LLVMGetLinkage(global);
  return LLVMIsDeclaration(global) == 0 && linkage != LLVMWeakAnyLinkage &&
         linkage != LLVMLinkOnceAnyLinkage && linkage != LLVMCommonLinkage;
}

/// Numbers things in the order in which they are first met.
template <class Key>
struct Numbering {
  long long of(const Key& key) {
    const auto [found, added] = places.emplace(key, keys.size());
    if (added) {
      keys.push_back(key);
    }
    return found->second;
  }

  std::map<Key, long long> places;
  std::vector<Key> keys;
};

class Exporter {
 public:
  explicit Exporter(LLVMModuleRef module)
      : module_(module), layout_{LLVMGetModuleDataLayout(module)} {}

  void print() {
    print_starts();
    for (std::size_t f = 0, g = 0; f < functions_.keys.size() || g < globals_.keys.size();) {
      f < functions_.keys.size() ? print_function(functions_.keys[f++])
                                 : print_global(globals_.keys[g++]);
    }
    for (const std::string& path : files_.keys) {
      std::cout << "file " << std::quoted(path) << '\n';
    }
    std::cout << "end\n";
  }

 private:
  /// The static constructors by their priority, and then `main`.
  void print_starts() {
    std::multimap<unsigned long long, IrValue> starts;
    if (IrValue list = LLVMGetNamedGlobal(module_, "llvm.global_ctors")) {
      for (IrValue entry : operands_of(LLVMGetInitializer(list))) {
        starts.emplace(LLVMConstIntGetZExtValue(LLVMGetOperand(entry, 0)),
                       LLVMGetOperand(entry, 1));
      }
    }
    IrValue main = LLVMGetNamedFunction(module_, "main");
    if (main == nullptr) {
      throw std::runtime_error("there is no PLUMBLINE_SUBJECT");
    }
    starts.emplace(~0ULL, main);
    for (const auto& start : starts) {
      std::cout << "start " << functions_.of(start.second) << '\n';
    }
  }

  /// False unless the constant is a fixed place in a global variable or a function.
  bool find_base(IrValue& value, long long& offset) const {
    while (LLVMIsAFunction(value) == nullptr && LLVMIsAGlobalVariable(value) == nullptr) {
      if (LLVMIsAGlobalAlias(value) != nullptr && is_final(value)) {
        value = LLVMAliasGetAliasee(value);
        continue;
      }
      const Opcode opcode = LLVMIsAConstantExpr(value) != nullptr
                                ? opcode_of(LLVMGetConstOpcode(value))
                                : Opcode::unknown;
      if (opcode == Opcode::address) {
        const Line line = address_of(value, layout_);
        offset += line.numbers[0];
        for (std::size_t i = 1; i < line.operands.size(); ++i) {
          if (LLVMIsAConstantInt(line.operands[i]) == nullptr) {
            return false;
          }
          offset += LLVMConstIntGetSExtValue(line.operands[i]) * line.numbers[2 * i - 1];
        }
      } else if (opcode != Opcode::copy) {
        return false;
      }
      value = LLVMGetOperand(value, 0);
    }
    return true;
  }

  Numbers parts_of(IrValue aggregate) {
    IrType type = LLVMTypeOf(aggregate);
    const bool is_data = LLVMIsAConstantDataSequential(aggregate) != nullptr;
    const unsigned count = !is_data          ? LLVMGetNumOperands(aggregate)
                           : is_vector(type) ? LLVMGetVectorSize(type)
                                             : LLVMGetArrayLength(type);
    Numbers parts;
    for (unsigned i = 0; i < count; ++i) {
      IrType member = type;
      parts.push_back(layout_.enter(member, i));
      parts.push_back(constant(is_data ? element_of(aggregate, i) : LLVMGetOperand(aggregate, i)));
    }
    return parts;
  }

  static IrValue element_of(IrValue data, unsigned place) {
#if LLVM_VERSION_MAJOR >= 15
    return LLVMGetAggregateElement(data, place);
#else
    return LLVMGetElementAsConstant(data, place);
#endif
  }

  ConstantKind describe(IrValue value, std::string& text, Numbers& numbers) {
    if (LLVMIsAConstantInt(value) != nullptr && integer_width(value) != 0) {
      text = printed(value);
      text = integer_width(value) == 1 ? std::to_string(LLVMConstIntGetZExtValue(value))
                                       : text.substr(text.find(' ') + 1);
      return ConstantKind::integer;
    }
    if (LLVMIsAConstantFP(value) != nullptr) {
      LLVMBool inexact = 0;
      const double real = LLVMConstRealGetDouble(value, &inexact);
      if (inexact != 0 || std::isnan(real)) {
        return ConstantKind::unknown;
      }
      if (std::isinf(real)) {
        numbers = {real > 0 ? 1 : -1};
        return ConstantKind::infinity;
      }
      int exponent = 0;
      const auto digits = static_cast<long long>(std::ldexp(std::frexp(real, &exponent), 53));
      numbers = {digits, exponent - 53};
      return ConstantKind::real;
    }
    if (LLVMIsUndef(value) != 0) {
      return ConstantKind::unset;
    }
    if (LLVMIsAConstant(value) != nullptr && LLVMIsNull(value) != 0) {
      return ConstantKind::zeros;
    }
    if (LLVMIsAConstantDataSequential(value) != nullptr || LLVMIsAConstantArray(value) != nullptr ||
        LLVMIsAConstantStruct(value) != nullptr) {
      numbers = parts_of(value);
      return ConstantKind::parts;
    }

    long long offset = 0;
    if (!find_base(value, offset)) {
      return ConstantKind::unknown;
    }
    const bool is_function = LLVMIsAFunction(value) != nullptr;
    numbers = {(is_function ? functions_ : globals_).of(value), offset};
    return is_function ? ConstantKind::function : ConstantKind::global;
  }

  /// A constant is printed after its parts.
  long long constant(IrValue value) {
    if (constants_.places.count(value) == 0) {
      std::string text;
      Numbers numbers;
      const ConstantKind kind = describe(value, text, numbers);
      std::cout << "constant " << static_cast<int>(kind) << ' '
                << layout_.size_of(LLVMTypeOf(value)) << ' ' << std::quoted(text) << numbers
                << '\n';
    }
    return constants_.of(value);
  }

  void print_global(IrValue global) {
    const long long size = layout_.size_of(LLVMGlobalGetValueType(global));
    const bool is_known = is_final(global) && size <= static_cast<long long>(largest_global);
    const long long contents = is_known ? constant(LLVMGetInitializer(global)) : -1;
    std::cout << "global " << std::quoted(name_of(global)) << ' ' << contents << ' '
              << LLVMIsGlobalConstant(global) << '\n';
  }

  long long file_of(IrValue instruction) {
    unsigned size = 0;
    const char* name = LLVMGetDebugLocFilename(instruction, &size);
    const std::string path(name != nullptr ? name : "", size);
    const char* folder = LLVMGetDebugLocDirectory(instruction, &size);
    return files_.of(path.empty() || path[0] == '/' || size == 0
                         ? path
                         : std::string(folder, size) + "/" + path);
  }

  void print_instruction(std::ostream& out, IrValue instruction, long long parameters) {
    const Line line = line_of(instruction, places_, layout_);
    Numbers operands;
    for (IrValue operand : line.operands) {
      const auto local = places_.find(operand);
      operands.push_back(local != places_.end() ? parameters + local->second
                                                : -1 - constant(operand));
    }
    out << static_cast<int>(line.opcode) << ' ' << layout_.size_of(LLVMTypeOf(instruction)) << ' '
        << width_of(LLVMTypeOf(instruction)) << ' '
        << (line.operands.empty() ? 0 : width_of(LLVMTypeOf(line.operands[0]))) << ' '
        << file_of(instruction) << ' ' << LLVMGetDebugLocLine(instruction) << ' '
        << std::quoted(line.text) << operands << line.numbers << '\n';
  }

  /// For each parameter, the size of the copy that the function gets of what it points to.
  Numbers copied_parameters(IrValue function) const {
    Numbers sizes;
    for (unsigned i = 0; i < LLVMCountParams(function); ++i) {
      LLVMAttributeRef byval =
          LLVMGetEnumAttributeAtIndex(function, i + 1, attribute_called("byval"));
      sizes.push_back(byval != nullptr ? layout_.size_of(LLVMGetTypeAttributeValue(byval)) : 0);
    }
    return sizes;
  }

  /// Its values are its parameters, and then the result of each instruction.
  void print_function(IrValue function) {
    remove_overflow_checks(function);
    const IrValues body = is_final(function) ? instructions_of(function) : IrValues();
    const long long parameters = LLVMCountParams(function);
    places_.clear();
    for (long long i = 0; i < parameters; ++i) {
      places_[LLVMGetParam(function, i)] = i - parameters;
    }
    for (std::size_t i = 0; i < body.size(); ++i) {
      places_[body[i]] = i;
    }

    std::ostringstream lines;
    for (IrValue instruction : body) {
      print_instruction(lines, instruction, parameters);
    }
    std::cout << "function " << std::quoted(name_of(function)) << copied_parameters(function) << ' '
              << body.size() << '\n'
              << lines.str();
  }

  LLVMModuleRef module_;
  Layout layout_;
  Numbering<IrValue> functions_, globals_, constants_;
  Numbering<std::string> files_;
  Places places_;
};

}  // namespace
}  // namespace plumbline::prove

int main(int argc, char** argv) {
  using namespace plumbline;
  try {
    if (argc < 2) {
      throw std::runtime_error("usage: exporter INPUT...");
    }
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = exact_build::read_module(context, argv[1]);
    for (int i = 2; i < argc; ++i) {
      exact_build::link_into(module, exact_build::read_module(context, argv[i]));
    }
    prove::Exporter(module).print();
    return std::cout.flush() ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
