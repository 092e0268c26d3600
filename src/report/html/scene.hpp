// Shapes in the plane or in space, and the views of them that show where two answers differ.
//
// Coordinates stay exact until they are relative to the centre of a view. So a line still passes on
// the correct side of a point when the view is an ulp wide.
#pragma once

#include <optional>

#include "oracle/linear.hpp"
#include "report/html/svg.hpp"

namespace plumbline::report::html {

using Point = oracle::Vector<3>;

/// The input's parts, what only helps the eye, and the two answers.
enum class Tone : std::uint8_t { first, second, third, guide, right, wrong };

/// A close view of two answers is a section through both. Other views are projections.
enum class Shown : std::uint8_t { always, projected, in_section };

/// By its tone, a right answer is a ring, a wrong one a cross, and any other point a dot. `lost`
/// stands where the subject should have given a point, and gave a NaN or an infinity.
enum class Sign : std::uint8_t { by_tone, dot, none, lost };

struct Mark {
  Point at;
  std::string label;
  Tone tone;
  Sign sign = Sign::by_tone;
};

enum class Reach : std::uint8_t { segment, arrow, ray, line };

struct Stroke {
  Point a, b;
  Tone tone;
  Reach reach = Reach::segment;
  Shown shown = Shown::always;
};

/// Convex, and only in projections.
struct Face {
  std::vector<Point> corners;
  Tone tone;
};

/// The plane normal . x + offset = 0.
struct Sheet {
  Point normal;
  oracle::Exact offset;
  std::string label;
  Tone tone;
  Shown shown = Shown::always;
};

struct Ball {
  Point centre;
  Number radius;
  Tone tone;
  Shown shown = Shown::always;
};

/// A point of one shape of the input, and an edge of another. With a radius, `to.a` is the centre
/// of a sphere.
struct Approach {
  Point from;
  std::string from_name;
  Stroke to;
  std::string to_name;
  Number radius = 0;
};

struct Scene {
  /// Whether everything has z = 0.
  bool flat = false;

  std::vector<Mark> marks;
  std::vector<Stroke> strokes;
  std::vector<Face> faces;
  std::vector<Sheet> sheets;
  std::vector<Ball> balls;

  /// A right point, and the subject's in its place. The pair that is furthest apart gets the zoom.
  std::vector<std::pair<Point, Point>> pairs;

  /// Without pairs, the narrowest of these gets it. In space they are seen along `sight`.
  std::vector<Approach> approaches;
  std::optional<Point> sight;
  std::string sight_name = "Along the ray";

  /// Or else, a point whose distance from the planes is in question.
  std::optional<Point> suspect;

  /// What cannot be drawn, such as a decision or a NaN, for the corner of the first view.
  std::string right_words, got_words;

  /// A direction that a section should contain.
  std::optional<Point> section_hint;

  /// Whether answers that plainly differ are clearer in a panel each.
  bool side_by_side = false;
};

/// The whole scene, and then as close as it takes to see the difference.
std::vector<Panel> panels_of(const Scene& scene);

}  // namespace plumbline::report::html
