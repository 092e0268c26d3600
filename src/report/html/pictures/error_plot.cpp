// Plots a function's errors against nearness to degeneracy, from the samples that the result
// stores.
//
// Nearness is one, plus the ulps by which the right answer moves when each input number moves by an
// ulp. The error is in ulps of the right answer, for the output that used most of its allowance.
// Under `stable` the allowance is a fixed multiple of the nearness, and so a straight line here.

#include "format/members.hpp"
#include "report/html/pictures/pictures.hpp"

namespace plumbline::report::html {
namespace {

using namespace format;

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
    Picture picture{
        "errors", {}, {{"line allowance", "the allowance: the largest error that passes"}}};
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
    picture.note =
        "Each dot is a case. Its nearness is how many ulps the right answer moves if the input "
        "moves by one, so easy input is at the left. Failures only at the right mean that the "
        "formula is unstable near degeneracy. Failures at the left mean that it loses digits which "
        "the input had.";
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
    canvas_.upright_text({12, 130}, "error, in ulps of the answer");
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

}  // namespace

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
  const bool single = text_at(row, "type") == "f32";
  const Number limit = std::max(samples.front().nearness, single ? 9.0L : 18.0L);

  // An error of this many ulps leaves no digit either, so larger ones are all alike.
  const Number ceiling = std::max(single ? 8.0L : 16.0L, std::ceil(samples.front().allowed));
  bool capped = samples.front().error > ceiling;
  samples.front().error = std::min(samples.front().error, ceiling);
  for (const Json& other : others) {
    if (Sample sample = read_sample(other); sample.nearness <= limit && sample.allowed < ceiling) {
      capped = capped || sample.error > ceiling;
      sample.error = std::min(sample.error, ceiling);
      samples.push_back(sample);
    }
  }

  Picture picture = ErrorPlot(std::move(samples)).picture();
  picture.note +=
      capped
          ? fmt::format(
                " Errors above 1e{:.0f} ulps leave no digit right, and are drawn at that height.",
                ceiling)
          : "";
  return picture;
}

}  // namespace plumbline::report::html
