// The subject `batch`: our batch calls, on each instruction set. Each case is put into a batch of
// made-up inputs. Those and its place follow from its own numbers, so a finding replays alone.

#include <algorithm>
#include <array>
#include <bit>
#include <plumbline/batch.hpp>
#include <stdexcept>
#include <type_traits>

#include "math/batch/simd.hpp"
#include "subjects/in_process.hpp"
#include "subjects/ours/results.hpp"

namespace plumbline::subjects {
namespace {

using batch::Simd;

/// Makes up the other elements of a batch, from a hash of the case. For half of the cases they are
/// whole numbers, since whole numbers in any lane can change the path that a batch call takes.
class Filler {
 public:
  /// The widest vector of floats, or two of doubles, and one element that is left over.
  static constexpr std::size_t size = 17;

  template <class In>
  explicit Filler(const In& in) {
    for (const check::Number x : check::pack(in).numbers) {
      state_ = next() ^ std::bit_cast<std::uint64_t>(static_cast<double>(x));
    }
    place_ = (next() >> 32) % size;
    unit_ = next() >> 63 == 0 ? 1 : 0.137;
  }

  [[nodiscard]] std::size_t place() const { return place_; }

  /// A whole batch of one argument, with the case's own value at `place()`.
  template <class X>
  std::array<X, size> around(const X& own) {
    std::array<X, size> all{};
    for (X& other : all) {
      fill(other);
    }
    all[place_] = own;
    return all;
  }

  /// Weights for every vertex, as many for each as the case has.
  template <class T>
  std::vector<T> weights_around(const std::vector<T>& own) {
    return lists_around(own, [&] { return static_cast<T>((next() >> 60) * unit_); });
  }

  std::vector<int> joints_around(const std::vector<int>& own, std::size_t bones) {
    return lists_around(own, [&] { return static_cast<int>((next() >> 32) * bones >> 32); });
  }

 private:
  template <class X, class Draw>
  std::vector<X> lists_around(const std::vector<X>& own, const Draw& draw) {
    std::vector<X> all(size * own.size());
    std::generate(all.begin(), all.end(), draw);
    std::copy(own.begin(), own.end(), all.data() + place_ * own.size());
    return all;
  }

  /// Knuth's linear congruential generator, of which the high bits serve.
  std::uint64_t next() { return state_ = state_ * 6364136223846793005U + 1442695040888963407U; }

  template <Scalar T>
  void fill(T& x) {
    x = static_cast<T>((static_cast<int>(next() >> 57) - 64) * unit_);
  }

  template <class T>
  void fill(Vec2<T>& v) {
    fill(v.x);
    fill(v.y);
  }

  template <class T>
  void fill(Vec3<T>& v) {
    fill(v.x);
    fill(v.y);
    fill(v.z);
  }

  template <class T>
  void fill(Vec4<T>& v) {
    fill(v.x);
    fill(v.y);
    fill(v.z);
    fill(v.w);
  }

  template <class T>
  void fill(Quat<T>& q) {
    for (T* x : {&q.x, &q.y, &q.z, &q.w}) {
      fill(*x);
    }
  }

  template <class T>
  void fill(Plane<T>& plane) {
    fill(plane.normal);
    fill(plane.d);
  }

  std::uint64_t state_ = 0;
  std::size_t place_ = 0;
  double unit_ = 1;
};

template <class Out, class T, class Result>
Out outputs_of(const Result& result) {
  if constexpr (std::is_same_v<Result, std::uint8_t>) {
    return {result != 0};
  } else if constexpr (std::is_same_v<Result, QuatResult<T>>) {
    return to_out<T, Out>(result);
  } else if constexpr (requires { result.kind; }) {
    return to_out(result);
  } else {
    return {result};
  }
}

/// `call` takes the case, a Filler and the span for the whole batch's results. The function is
/// named for the instruction set, and then `suffix`.
template <class Op, class T, class Result, class Call>
void bind_batch(InProcess& subject, Simd simd, Call call, const char* suffix = "") {
  const auto answer = [simd, call](const typename Op::template In<T>& in) {
    const batch::ForcedSimd forced(simd);
    Filler filler(in);
    std::array<Result, Filler::size> results{};
    if (call(in, filler, std::span<Result>(results)) != Kind::ok) {
      throw std::logic_error("a batch call refused spans of the right size");
    }
    return outputs_of<typename Op::template Out<T>, T>(results[filler.place()]);
  };
  subject.bind<Op, T>(answer, std::string(name_of(simd)) + suffix);
}

template <class T>
void bind_geometry(InProcess& s, Simd simd) {
  bind_batch<ops::SegmentTest2d, T, std::uint8_t>(s, simd, [](const auto& in, Filler& f, auto out) {
    return batch::segment_test_2d(f.around(in.p1), f.around(in.p2), f.around(in.q1),
                                  f.around(in.q2), out);
  });
  bind_batch<ops::SegmentTest2d, T, std::uint8_t>(
      s, simd,
      [](const auto& in, Filler& f, auto out) {
        return batch::segment_test_2d(in.p1, in.p2, f.around(in.q1), f.around(in.q2), out);
      },
      "_one_to_many");
  bind_batch<ops::SegmentIntersect2d, T, SegmentIntersection<T>>(
      s, simd, [](const auto& in, Filler& f, auto out) {
        return batch::segment_intersect_2d(f.around(in.p1), f.around(in.p2), f.around(in.q1),
                                           f.around(in.q2), out);
      });
  bind_batch<ops::LineIntersect2d, T, Intersection2d<T>>(
      s, simd, [](const auto& in, Filler& f, auto out) {
        return batch::line_intersect_2d(f.around(in.o1), f.around(in.d1), f.around(in.o2),
                                        f.around(in.d2), out);
      });
  bind_batch<ops::ThreePlanes, T, PointResult<Vec3<T>>>(
      s, simd, [](const auto& in, Filler& f, auto out) {
        return batch::three_planes(f.around(in.planes[0]), f.around(in.planes[1]),
                                   f.around(in.planes[2]), out);
      });
  bind_batch<ops::LineClosest3d, T, ClosestPoints<T>>(
      s, simd, [](const auto& in, Filler& f, auto out) {
        return batch::line_closest_3d(f.around(in.o1), f.around(in.d1), f.around(in.o2),
                                      f.around(in.d2), out);
      });
  bind_batch<ops::SegmentClosest3d, T, ClosestPoints<T>>(
      s, simd, [](const auto& in, Filler& f, auto out) {
        return batch::segment_closest_3d(f.around(in.p1), f.around(in.p2), f.around(in.q1),
                                         f.around(in.q2), out);
      });
}

template <class T>
void bind_rays(InProcess& s, Simd simd) {
  bind_batch<ops::RayTriangle3d, T, TriangleHit<T>>(
      s, simd, [](const auto& in, Filler& f, auto out) {
        return batch::ray_triangle_3d(in.o, in.d, f.around(in.a), f.around(in.b), f.around(in.c),
                                      out);
      });
  bind_batch<ops::RayBox3d, T, BoxHit<T>>(s, simd, [](const auto& in, Filler& f, auto out) {
    return batch::ray_box_3d(in.o, in.d, f.around(in.min), f.around(in.max), out);
  });
  bind_batch<ops::RaySphere3d, T, SphereHit<T>>(s, simd, [](const auto& in, Filler& f, auto out) {
    return batch::ray_sphere_3d(in.o, in.d, f.around(in.center), f.around(in.radius), out);
  });
}

template <class T>
void bind_animation(InProcess& s, Simd simd) {
  bind_batch<ops::QuatNormalize, T, QuatResult<T>>(
      s, simd, [](const auto& in, Filler& f, auto out) {
        return batch::quat_normalize(f.around(in.q), out);
      });
  bind_batch<ops::QuatSlerp, T, QuatResult<T>>(s, simd, [](const auto& in, Filler& f, auto out) {
    return batch::quat_slerp(f.around(in.a), f.around(in.b), f.around(in.t), out);
  });
  bind_batch<ops::AffineCompose3d, T, Mat4<T>>(s, simd, [](const auto& in, Filler& f, auto out) {
    return batch::affine_compose_3d(f.around(in.translation), f.around(in.scale),
                                    f.around(in.rotation), out);
  });
  bind_batch<ops::Transform2d, T, Vec3<T>>(s, simd, [](const auto& in, Filler& f, auto out) {
    return batch::transform_2d(in.matrix, f.around(in.v), out);
  });
  bind_batch<ops::Transform3d, T, Vec4<T>>(s, simd, [](const auto& in, Filler& f, auto out) {
    return batch::transform_3d(in.matrix, f.around(in.v), out);
  });
  bind_batch<ops::SkinVertex, T, SkinnedVertex<T>>(
      s, simd, [](const auto& in, Filler& f, auto out) {
        return batch::skin_vertex(f.around(in.position), f.around(in.normal), f.around(in.tangent),
                                  f.joints_around(in.joints, in.palette.size()),
                                  f.weights_around(in.weights), in.palette, in.object_to_world,
                                  out);
      });
}

template <class T>
void bind_all(InProcess& s, Simd simd) {
  bind_geometry<T>(s, simd);
  bind_rays<T>(s, simd);
  bind_animation<T>(s, simd);
}

}  // namespace

InProcess batch_calls(const check::Catalog& catalog) {
  const std::vector<Simd> sets = batch::runnable_simd();

  // Machines with other sets have other functions. The version keeps their shards from merging.
  InProcess subject("batch", catalog, std::string(name_of(sets.back())));
  for (const Simd simd : sets) {
    bind_all<float>(subject, simd);
    bind_all<double>(subject, simd);
  }
  return subject;
}

}  // namespace plumbline::subjects
