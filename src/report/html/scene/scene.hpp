// Shapes in the plane or in space, and the views of them that show where two answers differ.
//
// Coordinates stay exact until they are relative to the centre of a view. So a line still passes on
// the correct side of a point when the view is an ulp wide.
#pragma once

#include <optional>

#include "oracle/linear.hpp"
#include "report/html/scene/svg.hpp"

namespace plumbline::report::html {

using Point = oracle::Vector<3>;

/// The first three tell the input's shapes apart. `guide` is for what only helps the eye.
enum class Colour : std::uint8_t { first, second, third, guide, right, wrong };

/// A close view of two answers is a section through both. Other views are projections.
enum class Shown : std::uint8_t { always, projected, in_section };

/// By its colour, a right answer is a ring, a wrong one a cross, and any other point a dot.
/// `not_finite` stands where the subject should have given a point, and gave a NaN or an infinity.
enum class Symbol : std::uint8_t { by_colour, dot, none, not_finite };

struct Mark {
  Point at;
  std::string label;
  Colour colour;
  Symbol symbol = Symbol::by_colour;
};

enum class Extent : std::uint8_t { segment, arrow, ray, line };

struct Stroke {
  Point a, b;
  Colour colour;
  Extent extent = Extent::segment;
  Shown shown = Shown::always;
};

/// Convex, and only in projections.
struct Face {
  std::vector<Point> corners;
  Colour colour;
};

/// The plane normal . x + offset = 0.
struct Plane {
  Point normal;
  oracle::Exact offset;
  std::string label;
  Colour colour;
  Shown shown = Shown::always;
};

struct Ball {
  Point centre;
  Number radius;
  Colour colour;
  Shown shown = Shown::always;
};

/// A point of one shape of the input, and an edge of another. A hit or a miss turns on the
/// narrowest such gap. With a radius, `to.a` is the centre of a sphere.
struct GapCandidate {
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
  std::vector<Plane> planes;
  std::vector<Ball> balls;

  /// A right point, and the subject's in its place. The pair that is furthest apart gets the zoom.
  std::vector<std::pair<Point, Point>> pairs;

  /// Without pairs, the narrowest of these gets the zoom. In space they are seen along `sight`.
  std::vector<GapCandidate> gap_candidates;
  std::optional<Point> sight;
  std::string sight_name = "Along the ray";

  /// Or else, a point whose distance from the planes is in question.
  std::optional<Point> point_near_plane;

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
