#include "check/regions/arrangement.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "check/model/polygon.hpp"
#include "check/model/stop.hpp"

namespace plumbline::check::regions {
namespace {

using oracle::Exact;
using oracle::Ratio;
using oracle::Vector;

/// A product of two differences has three roundings of 2^-64, and a crossing's coordinate an error
/// of 2^-61. This is at least twice either. No product of a few doubles leaves a Number's range.
constexpr Number relative_doubt = 0x1p-60L;

int sign_of(Number x) { return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0); }

bool is_before(V2 a, V2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

Winding plus(Winding a, const Winding& b, int times) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    a[i] += times * b[i];
  }
  return a;
}

Edge rightward(const Edge& edge) {
  return is_before(edge.to, edge.from) ? Edge{edge.to, edge.from, plus({}, edge.weight, -1)} : edge;
}

Vector<2> exact_step(V2 from, V2 to) { return {Exact(to.x) - from.x, Exact(to.y) - from.y}; }

Vector<3> homogeneous(const Node& node) {
  return node.crossing ? *node.crossing : Vector<3>{node.at.x, node.at.y, Exact::one()};
}

/// The sign of a's coordinate minus b's. `axis` is 0 for x and 1 for y.
int compare_along(std::size_t axis, const Node& a, const Node& b) {
  const Number first = axis == 0 ? a.at.x : a.at.y;
  const Number second = axis == 0 ? b.at.x : b.at.y;
  if ((!a.crossing && !b.crossing) ||
      std::fabs(first - second) > relative_doubt * (std::fabs(first) + std::fabs(second))) {
    return sign_of(first - second);
  }
  const Vector<3> p = homogeneous(a);
  const Vector<3> q = homogeneous(b);
  return (p[axis] * q[2] - q[axis] * p[2]).sign();
}

struct NodeOrder {
  bool operator()(const Node& a, const Node& b) const {
    const int by_x = compare_along(0, a, b);
    return (by_x != 0 ? by_x : compare_along(1, a, b)) < 0;
  }
};

/// 1 if the node is on the left of the edge's line, and 0 if it is on it.
int side_of(const Edge& edge, const Node& node) {
  if (!node.crossing) {
    return turn(edge.from, edge.to, node.at);
  }

  const V2 step = edge.to - edge.from;
  const Number side = cross(step, node.at - edge.from);
  const Number terms = std::fabs(step.x) * (std::fabs(node.at.y) + std::fabs(edge.from.y)) +
                       std::fabs(step.y) * (std::fabs(node.at.x) + std::fabs(edge.from.x));
  if (std::fabs(side) > relative_doubt * terms) {
    return sign_of(side);
  }
  const auto& [x, y, w] = *node.crossing;
  return oracle::cross(exact_step(edge.from, edge.to),
                       Vector<2>{x - w * edge.from.x, y - w * edge.from.y})
      .sign();
}

/// `lower` must turn left from `upper`, which makes w positive.
Node crossing_of(const Edge& lower, const Edge& upper) {
  const Vector<2> step = exact_step(upper.from, upper.to);
  const Vector<2> other = exact_step(lower.from, lower.to);
  const Exact w = oracle::cross(step, other);
  const Exact t = oracle::cross(exact_step(upper.from, lower.from), other);
  const Exact x = w * upper.from.x + t * step[0];
  const Exact y = w * upper.from.y + t * step[1];
  return {{Ratio(x, w).approximate(), Ratio(y, w).approximate()},
          no_index,
          std::make_shared<const Vector<3>>(Vector<3>{x, y, w})};
}

/// Bentley and Ottmann's sweep. Edges that overlap are one arc, so that they cost no more than
/// others.
class Sweep {
 public:
  explicit Sweep(std::vector<Edge> edges) {
    result_.edges = std::move(edges);
    for (const Edge& edge : result_.edges) {
      lines_.push_back(rightward(edge));
      if (!(edge.from == edge.to)) {
        ends_.push_back({lines_.back().from, lines_.size() - 1, 1});
        ends_.push_back({lines_.back().to, lines_.size() - 1, -1});
      }
    }
    std::stable_sort(ends_.begin(), ends_.end(),
                     [](const End& a, const End& b) { return is_before(a.at, b.at); });
  }

  std::optional<Arrangement> run(std::size_t most_cuts) && {
    while (next_end_ < ends_.size()) {
      stop_if_asked();
      take_next_node();
      const auto [below, above] = end_arcs();
      start_arcs(below, above);
      if (result_.arcs.size() > lines_.size() + most_cuts) {
        return std::nullopt;
      }
    }
    return std::move(result_);
  }

 private:
  /// `change` is 1 at an edge's left end and -1 at its right end.
  struct End {
    V2 at;
    std::size_t edge;
    int change;
  };

  /// What goes on from the present node in the direction of `edge`. An edge that ends there counts
  /// against the arc that it came with.
  struct Strand {
    std::size_t edge;
    int edges;
    Winding weight;
  };

  /// From bottom to top. Of two arcs that are compared, one starts at the present node.
  struct ArcOrder {
    using is_transparent = void;
    const Sweep* sweep;

    bool operator()(std::size_t arc, const Node& node) const {
      return side_of(sweep->line_of(arc), node) > 0;
    }

    bool operator()(std::size_t a, std::size_t b) const {
      const Node& node = sweep->result_.nodes.back();
      if (sweep->is_new(a)) {
        return sweep->is_new(b) ? a < b : side_of(sweep->line_of(b), node) < 0;
      }
      return (*this)(a, node);
    }
  };

  using Status = std::set<std::size_t, ArcOrder>;

  [[nodiscard]] std::size_t here() const { return result_.nodes.size() - 1; }
  [[nodiscard]] bool is_new(std::size_t arc) const { return result_.arcs[arc].left == here(); }
  [[nodiscard]] const Edge& line_of(std::size_t arc) const {
    return lines_[result_.arcs[arc].edge];
  }

  void take_next_node() {
    strands_.clear();
    Node corner{ends_[next_end_].at};
    if (!crossings_.empty() && !NodeOrder()(corner, *crossings_.begin())) {
      Node crossing = std::move(crossings_.extract(crossings_.begin()).value());
      if (NodeOrder()(crossing, corner)) {
        result_.nodes.push_back(std::move(crossing));
        return;
      }
    }

    for (; next_end_ < ends_.size() && ends_[next_end_].at == corner.at; ++next_end_) {
      const End& end = ends_[next_end_];
      strands_.push_back({end.edge, end.change, plus({}, lines_[end.edge].weight, end.change)});
      if (result_.edges[end.edge].from == corner.at) {
        corner.edge = std::min(corner.edge, end.edge);
      }
    }
    result_.nodes.push_back(std::move(corner));
  }

  void end_cell(std::size_t lower, std::size_t upper) {
    if (lower != no_index && upper != no_index) {
      result_.cells.push_back({cell_starts_[lower], here(), lower, upper});
      cell_starts_[lower] = here();
    }
  }

  /// Ends the arcs through the node and the cells beside it. Gives the arc below the node, and the
  /// place of that above.
  std::pair<std::size_t, Status::iterator> end_arcs() {
    const Node& node = result_.nodes.back();
    auto place = status_.lower_bound(node);
    const std::size_t below = place == status_.begin() ? no_index : *std::prev(place);

    std::size_t lower = below;
    for (; place != status_.end() && side_of(line_of(*place), node) == 0;
         place = status_.erase(place)) {
      Arc& arc = result_.arcs[*place];
      arc.right = here();
      strands_.push_back({arc.edge, arc.edges, plus(arc.above, arc.below, -1)});
      end_cell(lower, *place);
      lower = *place;
    }
    end_cell(lower, place == status_.end() ? no_index : *place);
    return {below, place};
  }

  [[nodiscard]] int turn_between(const Strand& a, const Strand& b) const {
    const Edge& first = lines_[a.edge];
    const Edge& second = lines_[b.edge];
    return sign_of_cross(first.from, first.to, second.from, second.to);
  }

  void start_arcs(std::size_t below, Status::iterator above) {
    std::stable_sort(strands_.begin(), strands_.end(),
                     [this](const Strand& a, const Strand& b) { return turn_between(a, b) > 0; });
    if (below != no_index) {
      cell_starts_[below] = here();
    }

    std::size_t lower = below;
    for (auto next = strands_.begin(); next != strands_.end();) {
      Strand all = *next;
      for (++next; next != strands_.end() && turn_between(all, *next) == 0; ++next) {
        const bool longer = is_before(lines_[all.edge].to, lines_[next->edge].to);
        all = {longer ? next->edge : all.edge, all.edges + next->edges,
               plus(all.weight, next->weight, 1)};
      }
      if (all.edges != 0) {
        const Winding under = lower == no_index ? Winding{} : result_.arcs[lower].above;
        result_.arcs.push_back(
            {here(), no_index, all.edge, all.edges, under, plus(under, all.weight, 1)});
        cell_starts_.push_back(here());

        const std::size_t arc = result_.arcs.size() - 1;
        status_.insert(above, arc);
        if (lower == below) {
          look_ahead(below, arc);
        }
        lower = arc;
      }
    }
    look_ahead(lower, above == status_.end() ? no_index : *above);
  }

  /// Neighbours that meet at the end of one need no crossing: that corner is a node anyway.
  void look_ahead(std::size_t lower, std::size_t upper) {
    if (lower == no_index || upper == no_index) {
      return;
    }
    const Edge& rising = line_of(lower);
    const Edge& falling = line_of(upper);
    if (turn(falling.from, falling.to, rising.to) > 0 &&
        turn(rising.from, rising.to, falling.to) < 0) {
      crossings_.insert(crossing_of(rising, falling));
    }
  }

  Arrangement result_;

  /// The edges, each from its left end.
  std::vector<Edge> lines_;

  std::vector<End> ends_;
  std::size_t next_end_ = 0;
  std::set<Node, NodeOrder> crossings_;

  Status status_{ArcOrder{this}};
  std::vector<Strand> strands_;

  /// For each arc, the node at which the open cell above it began.
  std::vector<std::size_t> cell_starts_;
};

}  // namespace

bool Arrangement::has_width(const Cell& cell) const {
  return compare_along(0, nodes[cell.left], nodes[cell.right]) != 0;
}

Trapezoid Arrangement::corners_of(const Cell& cell) const {
  const auto on_arc = [this](const Arc& arc, std::size_t node) {
    if (node == arc.left || node == arc.right) {
      return nodes[node].at;
    }

    // On a steep edge, the rounding of x would move y far.
    const Edge& edge = edges[arc.edge];
    const Vector<2> step = exact_step(edge.from, edge.to);
    const Vector<3> point = homogeneous(nodes[node]);
    const Exact run = step[0] * point[2];
    const Ratio y(run * edge.from.y + step[1] * (point[0] - point[2] * edge.from.x), run);
    return V2{nodes[node].at.x, y.approximate()};
  };
  return {on_arc(arcs[cell.lower], cell.left), on_arc(arcs[cell.lower], cell.right),
          on_arc(arcs[cell.upper], cell.right), on_arc(arcs[cell.upper], cell.left)};
}

std::optional<Arrangement> arrangement_of(std::vector<Edge> edges, std::size_t most_cuts) {
  return Sweep(std::move(edges)).run(most_cuts);
}

void add_ring(std::vector<Edge>& edges, const Ring& ring, Winding weight) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    edges.push_back({ring[i], ring[(i + 1) % ring.size()], weight});
  }
}

std::vector<Edge> cancelled(std::vector<Edge> edges) {
  std::transform(edges.begin(), edges.end(), edges.begin(), rightward);
  std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) {
    return a.from == b.from ? is_before(a.to, b.to) : is_before(a.from, b.from);
  });

  std::vector<Edge> left;
  for (const Edge& edge : edges) {
    if (!left.empty() && left.back().from == edge.from && left.back().to == edge.to) {
      left.back().weight = plus(left.back().weight, edge.weight, 1);
    } else {
      left.push_back(edge);
    }
  }
  std::erase_if(left,
                [](const Edge& edge) { return edge.weight == Winding{} || edge.from == edge.to; });
  return left;
}

int turn(V2 a, V2 b, V2 c) { return sign_of_cross(a, b, a, c); }

int sense_of(const Ring& ring) {
  Ring corners = ring;
  std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end(), is_before),
              corners.end());
  const auto differs = [&](V2 corner) { return !(corner == corners.front()); };
  const auto next = std::find_if(corners.begin(), corners.end(), differs);
  return next == corners.end() ? 0
                               : turn(corners.front(), *next,
                                      *std::find_if(corners.rbegin(), corners.rend(), differs));
}

}  // namespace plumbline::check::regions
