// Lets a search call a subject that is written with the SDK, inside the fuzzing process.

#include <cfenv>
#include <plumbline/sdk/fuzzing.hpp>

#include "check/model/errors.hpp"
#include "exact_run/own_operations.hpp"
#include "fuzz/runtime/entry.hpp"
#include "properties/catalog.hpp"
#include "subjects/process/protocol.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

/// Its replies pass through the same frames and checks as those of a child process.
class SdkSubject : public Subject {
 public:
  SdkSubject(const std::string& greeting, sdk::Answer answer) : answer_(std::move(answer)) {
    leave_subject();
    Catalog catalog = properties::catalog();
    if (!exact_build_path().empty()) {
      exact_run::add_own_operations(catalog, std::make_shared<exact_run::ExactBuild>(
                                                 subjects::Program{{exact_build_path()}}));
    }
    greeting_ = subjects::read_greeting(greeting, catalog);
  }

  /// With the operations that the subject defines.
  [[nodiscard]] const Catalog& catalog() const { return greeting_.catalog; }

  [[nodiscard]] const SubjectInfo& info() const override { return greeting_.info; }

  std::vector<Reply> run(const Target& target, std::span<const Record> inputs) override {
    std::vector<Reply> replies;
    for (const Record& in : inputs) {
      replies.push_back(reply_to(target, in));
    }
    return replies;
  }

 private:
  /// Linking with -ffast-math turns on flush-to-zero, which the oracle must not run under.
  void leave_subject() {
    std::fegetenv(&environment_);
    std::fesetenv(FE_DFL_ENV);
  }

  Reply reply_to(const Target& target, const Record& in) {
    const subjects::Dialogue dialogue(greeting_, target);
    std::string frame;
    dialogue.put_case(frame, 0, in);

    std::fesetenv(&environment_);
    try {
      frame = answer_(frame);
    } catch (...) {
      // The SDK has caught what a child process would survive.
      std::abort();
    }
    leave_subject();

    try {
      std::string_view bytes = frame;
      return dialogue.take_reply(bytes, 0).value();
    } catch (const InputError& error) {
      return {Reply::Status::crashed, {}, error.what()};
    }
  }

  subjects::Greeting greeting_;
  sdk::Answer answer_;
  std::fenv_t environment_{};
};

}  // namespace
}  // namespace plumbline::fuzz

void plumbline::sdk::search(const std::string& greeting, std::FILE* channel, Answer answer) {
  auto subject = std::make_unique<fuzz::SdkSubject>(greeting, std::move(answer));
  check::Catalog catalog = subject->catalog();
  fuzz::search_in(std::move(subject), std::move(catalog), channel);
}
