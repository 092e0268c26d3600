// Maps a subject's decisions as two numbers of a case step through their neighbouring floats. The
// result stores the answers, so no subject is needed to draw it.

#include <map>

#include "format/members.hpp"
#include "report/html/pictures/pictures.hpp"

namespace plumbline::report::html {
namespace {

using namespace format;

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
    picture.legend.insert(picture.legend.end(),
                          {{"mark wrong", "a wrong answer"}, {"here", "this case"}});
    if (!border.empty()) {
      picture.legend.emplace_back("line boundary", "where the right answer changes");
    }
    picture.note =
        "Each cell is this case with two of its numbers moved by a few steps, and has the colour "
        "of the subject's answer. ";
    picture.note += border.empty() ? "The right answer is the same in every cell."
                                   : "Crosses along the heavy line come from rounding. Crosses all "
                                     "over point to the formula, a threshold or an overflow.";
    if (!border.empty() && optional_text(row, "contract") == "stable") {
      picture.note += " Those near the line may be excused.";
    }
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
    return fmt::format("{}, in steps of {}", text_at(axis, "name"),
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

}  // namespace

Picture ulp_map(const Json& finding, const Json& row) {
  const Json* map = finding.find("neighbours");
  return map != nullptr ? UlpMap(*map).picture(row) : Picture();
}

}  // namespace plumbline::report::html
