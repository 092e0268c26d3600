#include "subjects/libraries.hpp"

#include <algorithm>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "os/child.hpp"
#include "os/files.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::subjects {
namespace {

using check::RunError;

/// What a command prints, or nothing if it fails or is not installed.
std::optional<std::string> probe(const Words& command, const std::function<bool()>& stopped) {
  try {
    return output_of(command, stopped, os::Child::Errors::kept);
  } catch (const RunError&) {
    if (stopped()) {
      throw;
    }
    return std::nullopt;
  }
}

/// The compiler looks in system folders after the user's own, and keeps their warnings to itself.
Words with_system_folders(Words flags) {
  for (std::string& flag : flags) {
    flag = flag.starts_with("-I") ? "-isystem" + flag.substr(2) : flag;
  }
  return flags;
}

/// Whether $LDFLAGS links a copy of the library, as `-lbox2dd` and `build/libbox2d.a` do.
bool linked_by_user(const Library& library) {
  const Words& own = library.flags.link;
  const std::string name = own.size() == 1 ? own.front().substr(2) : std::string(library.name);
  const Words flags = words_in("LDFLAGS");
  return std::any_of(flags.begin(), flags.end(), [&](const std::string& flag) {
    const std::string file = flag.substr(flag.rfind('/') + 1);
    return flag.starts_with("-l" + name) ||
           (!flag.starts_with('-') && file.starts_with("lib" + name));
  });
}

/// The builds that pkg-config knows. A library that it does not know may still be on the compiler's
/// own path, or in the user's flags.
std::vector<Flags> candidates(const Library& library, const std::function<bool()>& stopped) {
  std::vector<Flags> builds;
  for (const std::string& module : library.modules) {
    const auto compile = probe({"pkg-config", "--cflags", module}, stopped);
    const auto link = probe({"pkg-config", "--libs", module}, stopped);
    if (compile && link) {
      builds.push_back({with_system_folders(split_words(*compile, "pkg-config's flags")),
                        split_words(*link, "pkg-config's flags")});
    }
  }
  if (builds.empty()) {
    builds.push_back(linked_by_user(library) ? Flags{library.flags.compile, {}} : library.flags);
  }
  return builds;
}

Words node_program(const Library& library, const std::function<bool()>& stopped) {
  const std::string package(library.package);
  if (!probe({"node", "--version"}, stopped)) {
    throw RunError(package + " needs Node.js; install the package nodejs");
  }

  // By its folder, since not every package can be resolved by its bare name.
  const std::string look =
      "const name = process.argv[1];"
      "process.exit(require.resolve.paths(name).some((at) => fs.existsSync(`${at}/${name}`)) ? 0 : "
      "1)";
  if (!probe({"node", "-e", look, package}, stopped)) {
    throw RunError(package + " is not installed in this folder's project; run: npm install " +
                   package);
  }
  return {"node", library.source()};
}

}  // namespace

std::string Library::source() const {
  return source_folder() / "src/subjects/libraries" /
         (std::string(name) + (is_cpp() ? ".cpp" : ".mjs"));
}

std::span<const Library> libraries() {
  static const std::vector<Library> all{
      {"glm", "libglm-dev", "glm/glm.hpp", {"glm"}},
      {"eigen", "libeigen3-dev", "Eigen/Geometry", {"eigen3"}},
      {"bullet", "libbullet-dev", "LinearMath/btTransform.h", {"bullet", "bullet-float64"}},
      {"box2d", "libbox2d-dev", "box2d/box2d.h", {"box2d"}, {{}, {"-lbox2d"}}},
      {"imath", "libimath-dev", "ImathQuat.h", {"Imath"}},
      {"cglm", "libcglm-dev", "cglm/cglm.h", {"cglm"}},
      {"geos", "libgeos-dev", "geos_c.h", {"geos"}},
      {"boost_geometry", "libboost-dev", "boost/geometry/core/cs.hpp"},
      {"cgal", "libcgal-dev", "CGAL/version.h", {}, {{"-frounding-math"}, {"-lmpfr", "-lgmp"}}},
      {"clipper", "libpolyclipping-dev", "polyclipping/clipper.hpp", {}, {{}, {"-lpolyclipping"}}},
      {"libccd", "libccd-dev", "ccd/ccd.h", {"ccd"}, {{}, {"-lccd"}}},
      {"three", "three"},
      {"gl-matrix", "gl-matrix"},
      {"earcut", "earcut"},
      {"poly2tri", "poly2tri"},
  };
  return all;
}

const Library* find_library(std::string_view name) {
  const auto all = libraries();
  const auto found = std::find_if(all.begin(), all.end(),
                                  [wanted = check::lower_case(name)](const Library& library) {
                                    return library.name == wanted;
                                  });
  return found == all.end() ? nullptr : &*found;
}

std::vector<Flags> builds_of(const Library& library, const std::function<bool()>& stopped) {
  const auto accepts = [&](const Words& flags, os::Child::Errors errors) {
    return output_of(compiler_command() + flags + Words{"-E", "-x", "c++", os::null_device},
                     stopped, errors)
        .has_value();
  };
  if (!accepts({}, os::Child::Errors::shown)) {
    throw RunError("the compiler refuses $CXXFLAGS");
  }

  std::vector<Flags> builds = candidates(library, stopped);
  std::erase_if(builds, [&](const Flags& flags) {
    return !accepts(flags.compile + Words{"-include", std::string(library.header)},
                    os::Child::Errors::kept);
  });
  if (builds.empty()) {
    throw RunError(std::string(library.name) + " is not installed: the compiler cannot include <" +
                   std::string(library.header) + ">. Install " + std::string(library.package) +
                   (library.modules.empty() ? "" : " and pkg-config") +
                   ", or name your own copy in $CXXFLAGS and $LDFLAGS");
  }
  return builds;
}

std::vector<Words> programs_of(const Library& library, const std::function<bool()>& stopped) {
  if (!library.is_cpp()) {
    return {node_program(library, stopped)};
  }

  std::vector<Words> programs;
  for (const Flags& flags : builds_of(library, stopped)) {
    programs.push_back({built(library.source(), compiler_command() + flags.compile,
                              words_in("LDFLAGS") + flags.link, stopped)});
  }
  return programs;
}

}  // namespace plumbline::subjects
