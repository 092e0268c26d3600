// Writes a binding for the functions of some headers. The `scan` command then audits that file.
//
// 1. reading/ lists the declarations, through the helper program in reader/, and cuts each type
//    into parts such as a vector or a matrix. The result is a Function (function.hpp).
// 2. probing/ leaves out the functions that are not safe to call, and builds the probe, a program
//    that calls the others. Calls show what each function reads and writes.
// 3. recognition/ compares each function with the built-in operations. One that matches is bound to
//    that operation, and so meets an independent oracle.
// 4. Any other gets a `check`, with roles that probing/ guesses from experiments and from names.
// 5. writing/ writes the C++.
//
// A scan runs the user's code, static constructors included. It calls no function that can reach
// I/O, but it is no sandbox.
#pragma once

#include <functional>

#include "check/model/operation.hpp"
#include "scan/reading/flags.hpp"

namespace plumbline::scan {

struct Options {
  Words headers;

  /// Globs for the functions' names. Empty for all.
  Words only;

  /// What templates are made for.
  check::Type scalar = check::Type::f32;

  int jobs = 0;
  std::function<bool()> stopped;
  std::function<void(std::string_view step, std::uint64_t done, std::uint64_t total)> progress;
};

/// What became of one function.
struct Entry {
  /// As the header has it.
  std::string function, file;
  std::uint64_t line = 0;

  /// Its operation, and for a built-in one the label of its binding. Empty if it was left out.
  std::string op{}, label{};
  std::string left_out{};

  /// Its part of the binding.
  std::string code{};
};

struct Scan {
  std::string subject;
  Build build;
  std::vector<Entry> entries;

  /// The text of a file in this folder. With none, it names the headers by their whole paths.
  [[nodiscard]] std::string binding(const std::filesystem::path& folder = {}) const;
};

/// It runs the functions. Throws InputError if the headers cannot be read or declare nothing.
Scan scanned(const Options& options, const check::Catalog& catalog);

}  // namespace plumbline::scan
