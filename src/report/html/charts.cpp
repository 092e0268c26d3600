// The pictures that are drawn from further measurements: the ulp map, the error plot and the mesh.

#include <map>

#include "check/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/html/pictures.hpp"

namespace plumbline::report::html {
namespace {

using namespace format;

void require(bool condition) {
  if (!condition) {
    throw InputError("a picture's data is malformed");
  }
}

Number finite_number(const Json& value) {
  const Number x = read_number(value, Type::f64);
  require(std::isfinite(x));
  return x;
}

class UlpMap {
 public:
  explicit UlpMap(const Json& map)
      : map_(map),
        answers_(texts_at(map, "answers")),
        got_(texts_at(map, "got")),
        exact_(texts_at(map, "exact")),
        wrong_(texts_at(map, "wrong")),
        side_(static_cast<int>(got_.size())),
        cell_(extent / side_) {
    require(side_ % 2 == 1 && side_ <= 33);
    for (const std::vector<std::string>* rows : {&got_, &exact_, &wrong_}) {
      require(std::ssize(*rows) == side_ &&
              std::all_of(rows->begin(), rows->end(),
                          [&](const std::string& row) { return std::ssize(row) == side_; }));
    }
  }

  Picture picture(const Json& row) {
    Picture picture{"ulps"};
    for (const auto& [style, cells] : cells_by_style(picture.legend)) {
      canvas_.path("cell " + style, cells);
    }
    draw_grid();
    const int wrong = draw_errors();
    const std::string border = boundary();
    canvas_.path("boundary", border);
    canvas_.circle("here", middle_of(side_ / 2, side_ / 2), cell_ * 0.62L);

    const std::string unit = text_at(row, "type").starts_with('i') ? "integers" : "floats";
    picture.panels = {
        canvas_.panel(fmt::format("Neighbouring {}: {} of {} wrong", unit, wrong, answered()))};
    picture.legend.insert(picture.legend.end(), {{"mark wrong", "wrong"}, {"here", "this case"}});
    if (!border.empty()) {
      picture.legend.emplace_back("line boundary", "the true boundary");
    }
    picture.note = std::string("The colour is the subject's answer. ") +
                   (border.empty() ? "The right answer is the same in every cell."
                    : optional_text(row, "contract") == "stable"
                        ? "A wrong answer near the boundary may be excused as rounding."
                        : "");
    return picture;
  }

 private:
  static constexpr Number extent = 238;
  static constexpr V2 corner{86, 10};
  static constexpr std::size_t colours = 6;

  /// Row 0 is at the bottom.
  [[nodiscard]] V2 at(Number x, Number y) const { return corner + V2{x, side_ - y} * cell_; }
  [[nodiscard]] V2 middle_of(int x, int y) const { return at(x + 0.5L, y + 0.5L); }

  [[nodiscard]] int answered() const {
    int count = 0;
    for (const std::string& row : got_) {
      count += side_ - static_cast<int>(std::count(row.begin(), row.end(), '.'));
    }
    return count;
  }

  std::map<std::string, std::string> cells_by_style(Lines& legend) const {
    std::map<std::string, std::string> cells;
    std::map<std::string, std::string> meanings;
    for (int y = 0; y < side_; ++y) {
      for (int x = 0, end = 0; x < side_; x = end) {
        const char letter = got_[y][x];
        end = static_cast<int>(std::min<std::size_t>(got_[y].find_first_not_of(letter, x), side_));

        const auto answer = static_cast<std::size_t>(letter - 'a');
        require(letter == '.' || answer < answers_.size());
        const std::string style = letter == '.'      ? "unasked"
                                  : answer < colours ? fmt::format("a{}", answer)
                                                     : "other";
        meanings[style] = letter == '.'      ? "no answer, or not judged"
                          : answer < colours ? "says " + answers_[answer]
                                             : "other answers";
        cells[style] +=
            Canvas::through(std::array{at(x, y), at(end, y), at(end, y + 1), at(x, y + 1)}) + "z";
      }
    }
    for (const auto& [style, meaning] : meanings) {
      legend.emplace_back("cell " + style, meaning);
    }
    return cells;
  }

  void draw_grid() {
    std::string lines;
    for (int i = 0; i <= side_; ++i) {
      lines += Canvas::segment(at(i, 0), at(i, side_)) + Canvas::segment(at(0, i), at(side_, i));
    }
    canvas_.path("gaps", lines);

    for (const int i : {0, side_ / 2, side_ - 1}) {
      const std::string steps = i == side_ / 2 ? "0" : fmt::format("{:+}", i - side_ / 2);
      canvas_.text("axis mid", middle_of(i, 0) + V2{0, cell_ / 2 + 13}, steps);
      canvas_.text("axis end", middle_of(0, i) + V2{-cell_ / 2 - 5, 4}, steps);
    }
    canvas_.text("axis mid", at(side_ / 2.0L, 0) + V2{0, 32}, axis_title("x"));
    canvas_.upright_text(at(0, side_ / 2.0L) + V2{-32, 0}, axis_title("y"));
  }

  [[nodiscard]] std::string axis_title(std::string_view key) const {
    const Json& axis = object_at(map_, key);
    return fmt::format("{}: a cell is {}", text_at(axis, "name"),
                       size_text(finite_number(member(axis, "step"))));
  }

  int draw_errors() {
    std::string crosses;
    int count = 0;
    for (int y = 0; y < side_; ++y) {
      for (int x = 0; x < side_; ++x) {
        if (wrong_[y][x] == 'x') {
          crosses += Canvas::to('M', middle_of(x, y) - V2{3, 3}) + "l6 6m0-6l-6 6";
          ++count;
        }
      }
    }
    canvas_.path("slip", crosses);
    return count;
  }

  [[nodiscard]] std::string boundary() const {
    const auto differ = [](char a, char b) { return a != b && a != '.' && b != '.'; };
    std::string edges;
    for (int y = 0; y < side_; ++y) {
      for (int x = 0; x < side_; ++x) {
        if (x > 0 && differ(exact_[y][x - 1], exact_[y][x])) {
          edges += Canvas::segment(at(x, y), at(x, y + 1));
        }
        if (y > 0 && differ(exact_[y - 1][x], exact_[y][x])) {
          edges += Canvas::segment(at(x, y), at(x + 1, y));
        }
      }
    }
    return edges;
  }

  const Json& map_;
  std::vector<std::string> answers_, got_, exact_, wrong_;
  int side_;
  Number cell_;
  Canvas canvas_;
};

/// As powers of ten.
struct Sample {
  Number nearness, error, allowed;
  std::string outcome;
};

/// Errors of a tenth of an ulp or less lie on the plot's floor.
Sample read_sample(const Json& array) {
  require(array.items.size() == 4);
  const auto power = [&](std::size_t i, Number least) {
    return std::log10(std::max(finite_number(array.items[i]), least));
  };
  return {power(0, 1), power(1, 0.1L), power(2, 0.1L), array.items[3].text};
}

class ErrorPlot {
 public:
  explicit ErrorPlot(std::vector<Sample> samples) : samples_(std::move(samples)) {
    std::sort(samples_.begin(), samples_.end(), [](const Sample& a, const Sample& b) {
      return std::pair(a.nearness, a.allowed) < std::pair(b.nearness, b.allowed);
    });
    for (const Sample& sample : samples_) {
      most_ = {std::max(most_.x, std::ceil(sample.nearness + 0.1L)),
               std::max(most_.y, std::ceil(std::max(sample.error, sample.allowed) + 0.1L))};
    }
  }

  Picture picture() {
    draw_axes();
    Picture picture{"errors", {}, {{"line allowance", "the allowance"}}};
    draw_allowance();
    for (const std::string outcome : {"passed", "excused", "failed"}) {
      std::string dots;
      for (const Sample& sample : samples_) {
        dots += sample.outcome == outcome ? Canvas::dot(at(sample.nearness, sample.error)) : "";
      }
      canvas_.path("sample " + outcome, dots);
      if (!dots.empty()) {
        picture.legend.emplace_back("sample " + outcome, outcome);
      }
    }
    for (const Sample& sample : samples_) {
      if (sample.outcome == "here") {
        canvas_.path("sample failed", Canvas::dot(at(sample.nearness, sample.error)));
        canvas_.circle("here", at(sample.nearness, sample.error), 8);
        picture.legend.emplace_back("here", "this case");
      }
    }

    picture.panels = {
        canvas_.panel("The error on " + plural(samples_.size(), "case") + " from all regimes")};
    picture.note = "Nearness is how many ulps the right answer moves if the input moves by one.";
    return picture;
  }

 private:
  [[nodiscard]] V2 at(Number x, Number y) const {
    return {66 + x / most_.x * 296, 246 - (y + 1) / (most_.y + 1) * 232};
  }

  static std::string power_text(int power) {
    return power >= 0 && power <= 3 ? "1" + std::string(power, '0') : fmt::format("1e{}", power);
  }

  void draw_axes() {
    std::string lines;
    for (int x = 0; x <= most_.x; x += 1 + static_cast<int>(most_.x) / 7) {
      lines += Canvas::segment(at(x, -1), at(x, most_.y));
      canvas_.text("axis mid", at(x, -1) + V2{0, 16}, power_text(x));
    }
    for (int y = 0; y <= most_.y; y += 1 + static_cast<int>(most_.y) / 7) {
      lines += Canvas::segment(at(0, y), at(most_.x, y));
      canvas_.text("axis end", at(0, y) + V2{-8, 4}, power_text(y));
    }
    canvas_.path("grid", lines);
    canvas_.path("rule", Canvas::through(std::array{at(0, most_.y), at(0, -1), at(most_.x, -1)}));
    canvas_.text("axis mid", {214, 281}, "nearness to degeneracy \u2192");
    canvas_.upright_text({18, 130}, "error, in ulps of the answer");
  }

  /// One line if it follows from the nearness, and else a dash for each case.
  void draw_allowance() {
    const Sample& first = samples_.front();
    const auto follows = [&](Number slope) {
      return std::all_of(samples_.begin(), samples_.end(), [&](const Sample& s) {
        return std::fabs(s.allowed - first.allowed - slope * (s.nearness - first.nearness)) < 0.01;
      });
    };

    for (const Number slope : {1, 0}) {
      if (follows(slope)) {
        const Number start = first.allowed - slope * first.nearness;
        const Number end = slope == 0 ? most_.x : std::min(most_.x, most_.y - start);
        const std::array line{at(0, start), at(end, start + slope * end)};
        canvas_.path("beyond", Canvas::through(line) + Canvas::to('L', at(end, most_.y)) +
                                   Canvas::to('L', at(0, most_.y)) + "z");
        return canvas_.path("allowance", Canvas::through(line));
      }
    }

    std::string dashes;
    for (const Sample& sample : samples_) {
      dashes += Canvas::to('M', at(sample.nearness, sample.allowed) - V2{4, 0}) + "h8";
    }
    canvas_.path("allowance", dashes);
  }

  std::vector<Sample> samples_;
  V2 most_{2, 2};
  Canvas canvas_;
};

using Place = std::array<Number, 3>;

std::vector<Place> places_at(const Json& mesh, std::string_view key) {
  const auto numbers = items_at(mesh, key);
  require(numbers.size() % 3 == 0 && numbers.size() <= 15'000);
  std::vector<Place> places(numbers.size() / 3);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    places[i / 3][i % 3] = finite_number(numbers[i]);
  }
  return places;
}

class MeshViews {
 public:
  explicit MeshViews(const Json& mesh) : mesh_(mesh), points_(places_at(mesh, "points")) {
    for (const char* key : {"points", "marked", "example"}) {
      for (const Place& place : places_at(mesh, key)) {
        std::transform(place.begin(), place.end(), size_.begin(), size_.begin(),
                       [](Number a, Number b) { return std::max(a, b); });
      }
    }
  }

  /// The two sides of the three that show most.
  [[nodiscard]] std::vector<Panel> panels() const {
    std::array<Side, 3> sides{{{"From the front (+z)", 0, 1, {1, -1}},
                               {"From the side (+x)", 2, 1, {-1, -1}},
                               {"From above (+y)", 0, 2, {1, 1}}}};
    std::stable_sort(sides.begin(), sides.end(), [&](const Side& a, const Side& b) {
      return size_[a.across] * size_[a.up] > size_[b.across] * size_[b.up];
    });
    return {panel(sides[0]), panel(sides[1])};
  }

 private:
  struct Side {
    const char* name;
    std::size_t across, up;
    V2 sense;
  };

  [[nodiscard]] Panel panel(const Side& side) const {
    const Number zoom =
        std::min((Canvas::width - 40) / size_[side.across], (Canvas::height - 44) / size_[side.up]);
    const auto pixel = [&](const Place& p) {
      return V2{Canvas::width / 2 + side.sense.x * zoom * (p[side.across] - size_[side.across] / 2),
                Canvas::height / 2 - 8 + side.sense.y * zoom * (p[side.up] - size_[side.up] / 2)};
    };

    // All are wound one way, so that they fill one outline.
    std::string surface;
    for (const Place& corners : places_at(mesh_, "triangles")) {
      std::array<V2, 3> p{};
      for (std::size_t i = 0; i < 3; ++i) {
        require(corners[i] >= 0 && corners[i] < points_.size());
        const V2 exact = pixel(points_[static_cast<std::size_t>(corners[i])]);
        p[i] = {std::round(exact.x), std::round(exact.y)};
      }
      if (cross(p[1] - p[0], p[2] - p[0]) < 0) {
        std::swap(p[1], p[2]);
      }
      surface += Canvas::through(p) + "z";
    }

    std::string bones;
    const std::vector<Place> ends = places_at(mesh_, "bones");
    for (std::size_t i = 1; i < ends.size(); i += 2) {
      bones += Canvas::segment(pixel(ends[i - 1]), pixel(ends[i]));
    }
    std::string marks;
    const std::vector<Place> marked = places_at(mesh_, "marked");
    for (const Place& place : marked) {
      marks += Canvas::dot(pixel(place));
    }

    Canvas canvas;
    canvas.path("surface", surface);
    canvas.path("bone", bones);
    canvas.path(marked.size() > 80 ? "vertex many" : "vertex", marks);
    for (const Place& place : places_at(mesh_, "example")) {
      canvas.circle("here", pixel(place), 9);
    }
    const Number size = finite_number(member(mesh_, "size"));
    require(size > 0);
    canvas.scale_bar(zoom * 1000 / size);
    return canvas.panel(side.name);
  }

  const Json& mesh_;
  std::vector<Place> points_;
  Place size_{1, 1, 1};
};

}  // namespace

Picture ulp_map(const Json& finding, const Json& row) {
  const Json* map = finding.find("neighbours");
  return map != nullptr ? UlpMap(*map).picture(row) : Picture();
}

Picture error_plot(const Json& finding, const Json& row) {
  const Json* own = finding.find("sample");
  const auto others = items_at(row, "samples");
  if (own == nullptr || others.empty()) {
    return {};
  }
  require(others.size() <= 1000);

  // Beyond this the input's rounding leaves no digit of the answer, and such cases would only
  // stretch the axes.
  std::vector<Sample> samples{read_sample(*own)};
  samples.front().outcome = "here";
  const Number limit =
      std::max(samples.front().nearness, text_at(row, "type") == "f32" ? 9.0L : 18.0L);
  const Number ceiling =
      std::ceil(std::max({limit + 3, samples.front().error, samples.front().allowed}));
  bool capped = false;
  for (const Json& other : others) {
    if (Sample sample = read_sample(other); sample.nearness <= limit && sample.allowed < ceiling) {
      capped = capped || sample.error > ceiling;
      sample.error = std::min(sample.error, ceiling);
      samples.push_back(sample);
    }
  }

  Picture picture = ErrorPlot(std::move(samples)).picture();
  picture.note +=
      capped ? fmt::format(" Errors above 1e{:.0f} are drawn at that height.", ceiling) : "";
  return picture;
}

Picture mesh_picture(const Json& finding) {
  const Json* mesh = finding.find("mesh");
  if (mesh == nullptr) {
    return {};
  }

  Picture picture{"mesh", MeshViews(*mesh).panels()};
  picture.legend = {{"sample failed", "affected vertices"}, {"here", "the example"}};
  if (!items_at(*mesh, "bones").empty()) {
    picture.legend.emplace_back("line first", "bones");
  }
  picture.note = std::string("In the example's pose, with the weights repaired.") +
                 (is_set(*mesh, "simplified") ? " The surface is simplified." : "");
  return picture;
}

}  // namespace plumbline::report::html
