#include "cli/hosts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <sstream>

#include "check/model/errors.hpp"
#include "cli/commands/merge.hpp"
#include "cli/shards.hpp"
#include "cli/terminal.hpp"
#include "format/files.hpp"
#include "os/child.hpp"
#include "os/files.hpp"
#include "os/interrupt.hpp"
#include "os/self.hpp"
#include "os/shell.hpp"
#include "report/text.hpp"

namespace plumbline::cli {
namespace {

namespace fs = std::filesystem;
using check::InputError;
using check::RunError;
using format::contents_of;
using report::shell_word;
using Words = std::vector<std::string>;

/// No prompt can be answered, and a host that falls silent counts as dead after a minute.
constexpr const char* ssh_command =
    "ssh -o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=20";

bool succeeds(const Words& command, os::Child::Errors errors) {
  os::Child child(command, errors);
  std::string ignored;
  for (std::string_view nothing; child.pump(nothing, ignored); ignored.clear()) {
    if (os::interrupted()) {
      throw RunError("interrupted");
    }
  }
  return child.succeeded();
}

void require(const std::string& program, const std::string& name) {
  if (!succeeds({"sh", "-c", program + " --version"}, os::Child::Errors::kept)) {
    throw RunError("--hosts needs " + name + ", which is missing; install the package " + program);
  }
}

void tar(const char* mode, const std::string& archive, const std::string& folder) {
  fs::create_directories(folder);
  if (!succeeds({"tar", mode, archive, "--no-same-owner", "-C", folder, "."},
                os::Child::Errors::shown)) {
    throw RunError("tar failed on " + folder);
  }
}

/// GNU parallel passes a login through a shell, so it may have no character that a shell acts on.
bool is_login(std::string_view text) {
  constexpr std::string_view marks = "@.-_:/+%[]#=~";
  const auto is_plain = [&](unsigned char c) {
    return c > 127 || std::isalnum(c) != 0 ||
           marks.find(static_cast<char>(c)) != std::string_view::npos;
  };
  return !text.empty() && !text.starts_with('-') && std::ranges::all_of(text, is_plain);
}

/// Parallel runs what comes before a space, as in `ssh -p 2222 me@one`. Other words with spaces
/// between them are more likely hosts that lack their commas.
bool is_ssh_command(std::string_view text) {
  const std::string_view program = text.substr(0, text.find(' '));
  const std::string_view name = program.substr(program.rfind('/') + 1);
  return program != text && is_login(program) && name.find("ssh") != std::string_view::npos;
}

/// Between commas, or on lines of their own as `--hosts "$(cat FILE)"` gives them.
Words logins_in(const std::string& text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::istringstream list(text.substr(text.starts_with(byte_order_mark) ? 3 : 0) + ",");
  Words logins;
  for (std::string item; std::getline(list, item, ',');) {
    std::istringstream lines(item);
    do {
      std::string login;
      std::getline(lines >> std::ws, login);
      login.erase(login.find_last_not_of(" \t\r") + 1);
      if (!is_login(login) && !is_ssh_command(login)) {
        throw InputError(
            "--hosts: expected SSH logins with commas between them, as in one,me@two; found " +
            check::quote(login.empty() ? text : login) +
            ". A command other than ssh goes in $PARALLEL_SSH");
      }
      logins.push_back(login);
    } while (!(lines >> std::ws).eof());
  }
  return logins;
}

Words hosts_of(const Arguments& arguments) {
  if (arguments.shard) {
    throw InputError("--hosts makes the shards itself, so it does not go with --shard");
  }
  if (arguments.input == "-") {
    throw InputError("--hosts needs --input to be a file that every host has");
  }

  return logins_in(*arguments.hosts);
}

std::string shard_command(const Arguments& arguments, engine::Shard shard, const HostWork& work) {
  std::string command = "\"$tool\" " + arguments.command;
  for (const std::string& subject : arguments.scanned ? arguments.files : arguments.subjects) {
    command += " " + shell_word(subject);
  }
  for (const auto& [option, value] : arguments.given) {
    if (!is_local(option) || option == "--jobs") {
      command += " " + option + (value ? " " + shell_word(*value) : "");
    }
  }

  command += fmt::format(R"( --shard {}/{} --json "$out/result.json")", shard.index, shard.count);
  command += work.corpus ? R"( --corpus "$out/corpus")" : "";
  command += arguments.program.empty() ? "" : " --";
  for (const std::string& word : arguments.program) {
    command += " " + shell_word(word);
  }
  return command;
}

/// It prints an archive of what the shard wrote. Parallel retries every failure, so it succeeds
/// whenever there is a whole result, and leaves the verdict to the merge.
std::string shard_script(const Arguments& arguments, engine::Shard shard, const HostWork& work,
                         const os::ScratchFolder& scratch) {
  std::string script = R"(out=$(mktemp -d) || exit; trap 'rm -rf "$out"' EXIT; )"
                       R"(trap exit HUP INT TERM; )";
  if (work.corpus) {
    // Parallel sends nothing to ":", the local host.
    script += R"(sent=corpus.tar; test -f $sent || sent=)" + shell_word(scratch / "corpus.tar") +
              R"(; mkdir "$out/corpus" && tar -xf "$sent" -C "$out/corpus" || exit; )";
  }
  for (const char* name : os::build_variables) {
    if (const char* value = std::getenv(name)) {
      script += fmt::format("export {}={}; ", name, shell_word(value));
    }
  }

  return script +
         fmt::format(
             R"(cd {} 2>/dev/null; tool={}; test -x "$tool" || tool=plumbline; {} >/dev/null; )"
             R"(grep -qs '"interrupted": *false' "$out/result.json" && tar -cf - -C "$out" .)",
             shell_word(fs::current_path().string()), shell_word(os::own_program().string()),
             shard_command(arguments, shard, work));
}

/// Each job's output goes to `scratch`, under the job's number, which is that of its shard.
Words parallel_command(const Words& hosts, const HostWork& work, const os::ScratchFolder& scratch) {
  Words command{"parallel", "--plain", "--null", "--jobs=1"};
  command.push_back(fmt::format("--retries={}", hosts.size() + 1));
  command.push_back("--results=" + scratch / "{#}.tar");
  command.push_back("--joblog=" + scratch / "log");
  if (std::getenv("PARALLEL_SSH") == nullptr) {
    command.insert(command.end(), {"--ssh", ssh_command});
  }
  for (const std::string& host : hosts) {
    command.insert(command.end(), {"--sshlogin", host});
  }
  if (work.corpus) {
    command.insert(command.end(),
                   {"--workdir", "...", "--transferfile", scratch / "./corpus.tar", "--cleanup"});
  }
  command.insert(command.end(), {"sh -c {}", ":::"});
  return command;
}

/// GNU parallel does not report a failed try, but its log has the host on which each shard ended.
void warn_of_idle_hosts(const Words& hosts, const os::ScratchFolder& scratch) {
  const std::string log = contents_of(scratch / "log");
  for (const std::string& host : hosts) {
    const std::string login = host.substr(host.find_last_of(" /") + 1);
    if (log.find(login + "\t") == std::string::npos) {
      warn("no shard ran on " + host + "; it may be down");
    }
  }
}

std::map<fs::path, std::string> files_in(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && !entry.is_symlink()) {
      files[entry.path().lexically_relative(folder)] = contents_of(entry.path());
    }
  }
  return files;
}

/// It adds before it removes, so that a kill in between loses nothing.
void collect_corpus(const fs::path& sent, const fs::path& returned, const fs::path& corpus) {
  const auto before = files_in(sent);
  const auto after = files_in(returned);
  for (const auto& [name, contents] : after) {
    if (const auto old = before.find(name); old == before.end() || old->second != contents) {
      fs::create_directories((corpus / name).parent_path());
      format::replace_file(corpus / name, contents);
    }
  }
  for (const auto& entry : before) {
    if (!after.contains(entry.first)) {
      fs::remove(corpus / entry.first);
    }
  }
}

}  // namespace

ExitStatus run_on_hosts(const Arguments& arguments, const HostWork& work) {
  const Words hosts = hosts_of(arguments);
  os::catch_interrupts();
  require("parallel", "GNU parallel");

  const os::ScratchFolder scratch("plumbline-hosts");
  if (work.corpus) {
    require("rsync", "rsync to send the corpus");
    tar("-cf", scratch / "corpus.tar", *work.corpus);
    tar("-xf", scratch / "corpus.tar", scratch / "sent");
  }

  const std::uint64_t count = hosts.size() * work.shards_per_host;
  Words command = parallel_command(hosts, work, scratch);
  for (std::uint64_t index = 1; index <= count; ++index) {
    command.push_back(shard_script(arguments, {index, count}, work, scratch));
  }
  succeeds(command, os::Child::Errors::shown);

  // What the other shards found is kept even if one is lost.
  std::vector<ResultFile> shards;
  std::string complaint;
  for (std::uint64_t index = 1; index <= count; ++index) {
    const std::string folder = scratch / std::to_string(index);
    if (fs::exists(folder + ".tar") && !fs::is_empty(folder + ".tar")) {
      tar("-xf", folder + ".tar", folder);
      shards.push_back({fmt::format("shard {}", index), read_result(folder + "/result.json").json});
      if (work.corpus) {
        collect_corpus(scratch / "sent", folder + "/corpus", *work.corpus);
      }
    } else {
      complaint = contents_of(folder + ".tar.err");
    }
  }
  if (shards.size() < count) {
    std::erase(complaint, '\r');
    fmt::print(stderr, "{}", report::printable_lines(complaint));
    throw RunError(fmt::format("{} of {} shards failed on every host that was tried",
                               count - shards.size(), count));
  }
  warn_of_idle_hosts(hosts, scratch);
  return merge_shards(std::move(shards), arguments);
}

}  // namespace plumbline::cli
