// How time and memory grow at ten times the size. It prints a Markdown table.
//
// Each size runs in a process of its own, since a process's peak of memory never falls.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <numbers>

#include "engine/audit.hpp"
#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"
#include "tests/bench/ratios/scenes.hpp"

namespace plumbline::bench {
namespace {

/// Does the work once, and says whether it came out right.
using Work = std::function<bool()>;

Work audit_cases(std::size_t count) {
  engine::AuditOptions options;
  options.selection = {properties::catalog(), {"segment_intersect_2d"}, {"f64"}, {}};
  options.cases = count;
  options.jobs = 1;
  return [options, subject = subjects::ours(properties::catalog())]() mutable {
    const std::array<engine::TestedSubject, 1> tested_subjects{{{&subject, {}}}};
    return engine::audit(tested_subjects, options).total()[check::Outcome::passed] == options.cases;
  };
}

Work clip_planes(std::size_t count) {
  Source<double> source(Family::random);
  return [planes = tangent_planes(source, count)] {
    return polytope_corners(planes).corners.size() == 2 * planes.size() - 4;
  };
}

/// A binary tree, with every child listed before its parent.
Work pose_bones(std::size_t count) {
  Source<float> source(Family::random);
  std::vector<Mat4<float>> locals(count);
  std::vector<int> parents(count, -1);
  std::generate(locals.begin(), locals.end(), [&] { return bone(source); });
  for (std::size_t i = 0; i + 1 < count; ++i) {
    parents[i] = static_cast<int>(count - (count - i) / 2);
  }

  auto palette = locals;
  return [locals = std::move(locals), parents, palette = std::move(palette)]() mutable {
    return skin_palette(locals, parents, locals, palette) == Kind::ok;
  };
}

Work skinned(std::size_t vertices, std::size_t bones) {
  return [mesh = Mesh<float>(vertices, bones)]() mutable {
    return mesh.skin() == Kind::ok && mesh.results.back().kind == Kind::ok;
  };
}

/// Long thin spikes, so that a sweep line meets half of the edges and all their boxes overlap.
std::vector<check::V2> spiky_star(std::size_t corners, double least_radius, double radius) {
  std::vector<check::V2> star;
  for (std::size_t i = 0; i < corners; ++i) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(corners);
    const double reach = i % 2 == 0 ? radius : least_radius;
    star.push_back({reach * std::cos(angle), reach * std::sin(angle)});
  }
  return star;
}

/// The oracle's answer, and the verdict on it. If `spoil`, the reply has only zeros in its second
/// half, and must fail.
Work certified(std::string_view op, check::Record in, bool spoil) {
  return [target = check::Target{&properties::catalog().find(op), check::Type::f64, {}},
          in = std::move(in), spoil] {
    const check::Truth truth = target.truth(in);
    check::Reply reply{check::Reply::Status::answered, truth.nearest(), {}};
    const std::uint32_t count = reply.out.slots[0].count;
    std::fill_n(reply.out.numbers.begin() + count / 2, spoil ? count - count / 2 : 0, 0);
    return check::judge_reply({target, in, truth, reply, true},
                              {check::ContractKind::stable, true, {}})
               .outcome == (spoil ? check::Outcome::failed : check::Outcome::passed);
  };
}

template <bool Spoil>
Work tiled_star(std::size_t corners) {
  return certified(ops::TriangulatePolygon2d::name,
                   check::pack(ops::PolygonWithHolesIn<check::Number>{spiky_star(corners, 1, 4)}),
                   Spoil);
}

/// A disc that crosses every edge of the star.
template <bool Spoil>
Work clipped_star(std::size_t corners) {
  return certified(ops::PolygonBoolean2d::name,
                   check::pack(ops::PolygonBooleanIn<check::Number>{
                       spiky_star(corners / 2, 1, 4), spiky_star(corners / 2, 2, 2), 2}),
                   Spoil);
}

struct Series {
  const char* name;
  std::size_t least;
  Work (*prepare)(std::size_t);
};

constexpr std::array<Series, 9> all_series{{
    {"Cases in an audit", 10'000, audit_cases},
    {"Planes of a polytope", 1000, clip_planes},
    {"Bones of a palette", 1000, pose_bones},
    {"Bones of a mesh of 100,000 vertices", 100, [](std::size_t n) { return skinned(100'000, n); }},
    {"Vertices of a mesh of 100 bones", 10'000, [](std::size_t n) { return skinned(n, 100); }},
    {"Corners of a triangulation that passes", 1000, tiled_star<false>},
    {"Corners of a triangulation that fails", 1000, tiled_star<true>},
    {"Corners of a boolean that passes", 1000, clipped_star<false>},
    {"Corners of a boolean that fails", 1000, clipped_star<true>},
}};

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

/// The least CPU time of three runs, and what they add to the peak that the input has left.
bool print_row(const Series& series, std::size_t size) {
  const Work work = series.prepare(size);
  const double with_input = peak_megabytes();

  std::clock_t least = std::numeric_limits<std::clock_t>::max();
  for (int run = 0; run < 3; ++run) {
    const std::clock_t start = std::clock();
    if (!work()) {
      return false;
    }
    least = std::min(least, std::clock() - start);
  }

  const double peak = peak_megabytes();
  std::printf("| %s | %zu | %.2f | %.1f | %.1f |\n", series.name, size,
              1000.0 * static_cast<double>(least) / CLOCKS_PER_SEC, peak, peak - with_input);
  return true;
}

bool print_row_apart(const Series& series, std::size_t size) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    const bool right = print_row(series, size);
    std::fflush(stdout);
    std::_Exit(right ? 0 : 1);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace
}  // namespace plumbline::bench

/// An argument chooses the rows whose names contain it.
int main(int argc, char** argv) {
  using namespace plumbline::bench;
  std::printf(
      "| What grows | Size | CPU ms | Peak MB | Of which the call |\n|---|--:|--:|--:|--:|\n");
  for (const Series& series : all_series) {
    if (argc > 1 && std::string_view(series.name).find(argv[1]) == std::string_view::npos) {
      continue;
    }
    for (const std::size_t factor : {1, 10, 100}) {
      if (!print_row_apart(series, factor * series.least)) {
        std::fprintf(stderr, "%s: the run failed, or gave a wrong answer\n", series.name);
        return 1;
      }
    }
  }
}
