#include "properties/animation/chain.hpp"

#include <numeric>

namespace plumbline::properties {
namespace {

/// A chain under construction, which lies in z = 0 if it is flat.
class Builder {
 public:
  explicit Builder(Draw& draw, int most_bones = 6) : draw_(draw), flat_(draw.one_in(2)) {
    lengths.resize(static_cast<std::size_t>(draw.integer(2, most_bones)));
    const bool even = draw.one_in(3);
    std::generate(lengths.begin(), lengths.end(), [&] { return even ? 1 : draw.real(0.4L, 1.2L); });
    root = draw.one_in(2) ? V3{} : heading() * draw.real(0, 2);
  }

  V3 heading() {
    const V3 v = draw_.unit3();
    return flat_ ? unit_of(V3{v.x, v.y, 0}) : v;
  }

  [[nodiscard]] Number total() const {
    return std::accumulate(lengths.begin(), lengths.end(), 0.0L);
  }

  [[nodiscard]] Number inner() const {
    return std::max(0.0L, 2 * *std::max_element(lengths.begin(), lengths.end()) - total());
  }

  Number reachable() { return draw_.real(inner(), total()); }

  void make_one_bone_dominant() {
    lengths[draw_.index(lengths.size())] = total() * draw_.real(1.1L, 3);
  }

  /// With each bone in a random direction.
  Chain bent(Number distance) {
    return posed(root + heading() * distance, [&] { return heading(); });
  }

  /// Along a coordinate axis, so that it is exactly straight, or by `root` and `lengths`.
  Chain straight(Number distance) {
    if (draw_.one_in(2)) {
      const V3 axis = draw_.pick<V3>({{1, 0, 0}, {0, -1, 0}});
      return posed(root + axis * (distance * draw_.pick({1, 1, -1})), [&] { return axis; });
    }

    Chain in = aimed_at(root + heading() * distance);
    in.root = coordinates(root);
    in.lengths = lengths;
    return in;
  }

  Chain either(Number distance) { return draw_.one_in(2) ? bent(distance) : straight(distance); }

  V3 root;
  std::vector<Number> lengths;

 private:
  [[nodiscard]] Coordinates coordinates(V3 v) const {
    return flat_ ? Coordinates{v.x, v.y} : Coordinates{v.x, v.y, v.z};
  }

  Chain aimed_at(V3 target) {
    // Just above the least tolerance that is promised, or one that a user might choose.
    const Number least = 1.01L * bounds::fabrik_reach_ulps * epsilon_of(draw_.type());
    const Number share = draw_.pick({least, least, std::max(least, 1e-6L), 1e-3L});
    return {.target = coordinates(target),
            .iterations = draw_.pick({bounds::fabrik_passes, 100}),
            .tolerance = share * (total() + size_of(root))};
  }

  template <class Direction>
  Chain posed(V3 target, const Direction& direction) {
    Chain in = aimed_at(target);
    V3 joint = root;
    in.joints = {coordinates(joint)};
    for (const Number length : lengths) {
      joint = joint + direction() * length;
      in.joints->push_back(coordinates(joint));
    }
    return in;
  }

  Draw& draw_;
  bool flat_;
};

Chain bent_chain(Draw& draw) {
  Builder chain(draw);
  return chain.bent(chain.reachable());
}

Chain long_chain(Draw& draw) {
  Builder chain(draw, 40);
  return chain.either(draw.one_in(2) ? chain.reachable()
                                     : chain.total() * (1 - std::fabs(draw.slight())));
}

Chain aimed_chain(Draw& draw) {
  Builder chain(draw);
  return chain.straight(chain.reachable());
}

Chain with_zero_bone(Draw& draw) {
  Builder chain(draw);
  chain.lengths.insert(chain.lengths.begin() + draw.integer(0, 2), 0);
  return chain.either(chain.reachable());
}

Chain with_uneven_bones(Draw& draw) {
  Builder chain(draw);
  for (Number& length : chain.lengths) {
    length *= std::scalbn(1.0L, -draw.integer(0, 8));
  }
  return chain.either(chain.reachable());
}

Chain onto_a_joint(Draw& draw) {
  Chain in = bent_chain(draw);
  in.target = (*in.joints)[draw.index(in.joints->size() - 1)];
  return in;
}

Chain nearly_taut(Draw& draw) {
  Builder chain(draw);
  return chain.bent(chain.total() * draw.pick({0.9995L, 0.9999L, 0.99999L}));
}

Chain at_a_limit(Draw& draw) {
  Builder chain(draw);
  chain.make_one_bone_dominant();
  const Number limit = draw.one_in(2) ? chain.inner() : chain.total();
  return chain.either(limit * (draw.one_in(3) ? 1 : 1 + draw.slight()));
}

Chain too_short(Draw& draw) {
  Builder chain(draw);
  return chain.either(chain.total() * draw.pick({1.01L, 2.0L, 100.0L}));
}

Chain too_stiff(Draw& draw) {
  Builder chain(draw);
  chain.make_one_bone_dominant();
  return chain.either(draw.one_in(4) ? 0 : chain.inner() * draw.real(0, 0.95L));
}

Chain stub(Draw& draw) {
  Builder chain(draw);
  const Number distance = draw.one_in(2) ? chain.lengths[0] : draw.real(0, 2);
  chain.lengths.resize(draw.index(2));
  return chain.either(distance);
}

Chain cut_short(Draw& draw) {
  Chain in = draw.one_in(2) ? bent_chain(draw) : aimed_chain(draw);
  in.iterations = draw.integer(0, 4);
  in.tolerance = draw.one_in(2) ? 0 : in.tolerance;
  in.closed_form = draw.one_in(2);
  return in;
}

Chain refused(Draw& draw) {
  Chain in = aimed_chain(draw);
  if (draw.one_in(3)) {
    in.iterations = -1;
  } else if (draw.one_in(2)) {
    in.tolerance = -in.tolerance;
  } else if (in.lengths) {
    in.lengths->back() = -1;
  } else {
    in.joints->clear();
  }
  return in;
}

}  // namespace

V3 in_space(const Coordinates& point) {
  return {point[0], point[1], point.size() > 2 ? point[2] : 0};
}

Number distance_between(const Coordinates& a, const Coordinates& b) {
  return norm(exact(in_space(a)) - exact(in_space(b)));
}

Reach::Reach(const Chain& in)
    : root(in.joints ? in.joints->front() : *in.root), lengths(in.lengths.value_or(Coordinates())) {
  for (std::size_t i = 1; in.joints && i < in.joints->size(); ++i) {
    lengths.push_back(distance_between((*in.joints)[i - 1], (*in.joints)[i]));
  }

  Exact sum;
  Number longest = 0;
  for (const Number length : lengths) {
    sum = sum + length;
    longest = std::max(longest, length);
  }

  total = sum.approximate();
  inner = std::max(0.0L, 2 * longest - total);
  distance = distance_between(root, in.target);
  size = total + size_of(in_space(root));
}

void add_chain_regimes(Definition<ops::Fabrik>& definition) {
  definition.regime(within_reach, bent_chain)
      .regime("many_bones", long_chain)
      .regime(straight_chain, aimed_chain)
      .regime(zero_length_bone, with_zero_bone)
      .regime("uneven_bones", with_uneven_bones)
      .regime(target_on_joint, onto_a_joint)
      .regime(nearly_full_reach, nearly_taut)
      .regime("limit_of_reach", at_a_limit)
      .regime(too_far, too_short)
      .regime(too_close, too_stiff)
      .regime("one_bone_or_none", stub)
      .regime("few_passes", cut_short)
      .regime(bad_argument, refused);
}

}  // namespace plumbline::properties
