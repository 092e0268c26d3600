// Private: the file that a subject writes for `--plumbline-answer`, and adds to for
// `--plumbline-resume`.
#pragma once

#include <fstream>
#include <string>
#include <string_view>

namespace plumbline::sdk {

/// Once `error` is set, nothing more is written or called.
class AnswersFile {
 public:
  AnswersFile(const std::string& path, bool resume) : path_(path), resuming_(resume) {
    // No file of cases starts so. This protects the cases under any other name, too.
    constexpr std::string_view greeting = R"({"plumbline":)";
    std::string start(greeting.size(), ' ');
    std::ifstream old(path, std::ios::binary);
    old.read(start.data(), static_cast<std::streamsize>(start.size()));
    if (old.gcount() != 0 && start != greeting) {
      error = path + " is not a file of answers, so it is left alone; choose another name";
      return;
    }

    file_.open(path, std::ios::binary | std::ios::out | (resume ? std::ios::in : std::ios::trunc));
    if (!file_) {
      error = path + (resume ? ": cannot open it to resume" : ": cannot write");
    }
  }

  void add(const std::string& line) {
    if (is_due(line)) {
      write(line + '\n');
    }
  }

  /// Adds a line that starts with `head` and ends with what `call` returns. While `call` runs, the
  /// line says that it crashed, so the file is true however the program ends.
  template <class Call>
  void add(const std::string& head, const Call& call) {
    const std::string crash = R"("crash":"the program ended or was stopped during this case"})";
    if (is_due(head) && write(head + crash + '\n')) {
      std::string ending = call();
      ending.append(ending.size() < crash.size() ? crash.size() - ending.size() : 0, ' ');
      file_.seekp(-static_cast<std::streamoff>(crash.size() + 1), std::ios::cur);
      write(ending + '\n');
    }
  }

  std::string error;

 private:
  /// False if the run that is being resumed wrote this line.
  bool is_due(const std::string& head) {
    if (std::string line; resuming_ && error.empty()) {
      resuming_ = static_cast<bool>(std::getline(file_, line));
      if (!resuming_) {
        file_.clear();
        file_.seekp(0, std::ios::end);
      } else if (file_.eof() || line.compare(0, head.size(), head) != 0) {
        error = path_ +
                " is cut short, or is of other cases or another program; use --plumbline-answer";
      }
    }
    return !resuming_ && error.empty();
  }

  bool write(const std::string& text) {
    if (!(file_ << text << std::flush)) {
      error = path_ + ": cannot write";
    }
    return error.empty();
  }

  std::string path_;
  bool resuming_;
  std::fstream file_;
};

}  // namespace plumbline::sdk
