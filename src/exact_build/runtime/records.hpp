// Converts the tool's records to the subject's, whose numbers may be boxes, and back.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "exact_build/messages.hpp"

namespace plumbline::exact_build {

/// A case as the tool sent it.
class Input {
 public:
  /// `bytes` must outlive it.
  void read(const Request& request, std::string_view bytes);

  /// The bits at which what stays in doubt is taken as zero. They hold any product of four of the
  /// input's differences, with over a hundred to spare.
  [[nodiscard]] long enough_bits() const;

  /// During a run. It lasts until the next call.
  const std::string& for_subject();

 private:
  struct Piece {
    /// Those of the record, before its first field.
    std::string_view shapes;
    FieldForm form;
    std::size_t first, count;
  };

  template <class T>
  void put_reals(const Piece& piece);

  std::vector<Piece> pieces_;
  std::vector<long double> numbers_;
  std::string record_;
};

/// During a run. Returns the bytes of `record` before its numbers.
std::string_view read_output(const RecordForm& form, std::string_view record,
                             std::vector<Value>& values);

}  // namespace plumbline::exact_build
