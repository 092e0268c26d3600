// The pictures of two segments, lines or rays.

#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::segments {
namespace {

ParametricLine add_between(Drawing& d, const std::string& name, Colour colour, Extent extent) {
  const Point a = d.mark(name + "1", colour);
  const Point b = d.mark(name + "2", colour);
  d.scene.strokes.push_back({a, b, colour, extent});
  return {a, b - a};
}

/// Two segments or rays that do not cross are nearest at an end of one of them.
void add_gap_candidates(Drawing& d, const Stroke& from, const std::array<std::string, 2>& ends,
                        const Stroke& to, const std::string& name) {
  d.scene.gap_candidates.push_back({from.a, ends[0], to, name});
  if (from.extent <= Extent::arrow) {
    d.scene.gap_candidates.push_back({from.b, ends[1], to, name});
  }
}

/// By their points, unless it is a parameter that is wrong or the subject gives nothing else.
void compare_on_lines(Drawing& d, const ParametricLine& first, const ParametricLine& second) {
  const bool only_parameters = d.got.number("s") && !d.got.point("point") && !d.got.point("point1");
  if (d.wrong_output == "t") {
    compare_parameter(d, second, "t");
  } else if (d.wrong_output == "s" || only_parameters) {
    compare_parameter(d, first, "s");
  } else if (d.wrong_output == "point" || d.wrong_output == "point1" ||
             d.wrong_output == "point2") {
    compare_field(d, d.wrong_output, d.scene.flat ? "" : d.wrong_output);
  } else if (d.scene.flat) {
    compare_field(d, "point");
    compare_field(d, "end", "end");
  } else {
    compare_field(d, "point1", "point1");
    compare_field(d, "point2", "point2");
  }

  for (const auto& [values, colour] :
       {std::pair(&d.right, Colour::right), {&d.got, Colour::wrong}}) {
    if (values->point("point1") && values->point("point2") && d.wrong_output != "s" &&
        d.wrong_output != "t") {
      d.scene.strokes.push_back({*values->point("point1"), *values->point("point2"), colour});
    }
  }
  if (d.wrong_output == "distance") {
    d.write_wrong_number();
  }
}

/// Two segments or lines, each through two points.
template <Extent extent>
void draw_segments(Drawing& d) {
  const ParametricLine p = add_between(d, "p", Colour::first, extent);
  const ParametricLine q = add_between(d, "q", Colour::second, extent);

  const std::vector<Stroke>& strokes = d.scene.strokes;
  const std::string shape = extent == Extent::line ? "line " : "segment ";
  add_gap_candidates(d, strokes[0], {"p1", "p2"}, strokes[1], shape + "q");
  add_gap_candidates(d, strokes[1], {"q1", "q2"}, strokes[0], shape + "p");
  compare_on_lines(d, p, q);
}

/// Two lines or rays, each with an origin and a direction.
template <Extent extent>
void draw_lines(Drawing& d) {
  const ParametricLine first = add_directed(d, "1", Colour::first, extent, d.in.number("s_max"));
  const ParametricLine second = add_directed(d, "2", Colour::second, extent, d.in.number("t_max"));

  const std::vector<Stroke>& strokes = d.scene.strokes;
  const std::string shape = extent == Extent::line ? "line " : "ray ";
  add_gap_candidates(d, strokes[0], {"o1", "the end of ray 1"}, strokes[1], shape + "2");
  add_gap_candidates(d, strokes[1], {"o2", "the end of ray 2"}, strokes[0], shape + "1");
  compare_on_lines(d, first, second);
}

}  // namespace

PictureTable pictures() {
  return {
      {"segment_test_2d", "segments", draw_segments<Extent::segment>, 2},
      {"segment_intersect_2d", "segments", draw_segments<Extent::segment>, 2},
      {"segment_closest_3d", "segments", draw_segments<Extent::segment>},
      {"line_intersect_points_2d", "rays", draw_segments<Extent::line>, 2},
      {"line_intersect_2d", "rays", draw_lines<Extent::line>, 2},
      {"line_closest_3d", "rays", draw_lines<Extent::line>},
      {"ray_intersect_2d", "rays", draw_lines<Extent::ray>, 2},
  };
}

}  // namespace plumbline::report::html::segments
