// The batch calls as a subject. Each case is put among other inputs, in a lane that follows from
// its own numbers, so that a finding can be replayed alone.

#include <algorithm>
#include <plumbline/batch.hpp>
#include <stdexcept>

#include "math/batch/simd.hpp"
#include "subjects/in_process.hpp"
#include "subjects/replies.hpp"

namespace plumbline::subjects {
namespace {

using batch::Simd;

/// The other elements of a batch: whole numbers or not, since a grid in any lane changes the path.
class Company {
 public:
  /// The widest vector of floats, or two of doubles, and one element that is left over.
  static constexpr std::size_t size = 17;

  template <class In>
  explicit Company(const In& in) {
    for (const check::Number x : check::pack(in).numbers) {
      state_ = next() ^ std::bit_cast<std::uint64_t>(static_cast<double>(x));
    }
    place_ = (next() >> 32) % size;
    unit_ = next() >> 63 == 0 ? 1 : 0.137;
  }

  [[nodiscard]] std::size_t place() const { return place_; }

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

/// The case's own result. `call` takes the company, and the span for all the results.
template <class Result, class In, class Call>
Result in_company(Simd simd, const In& in, const Call& call) {
  const batch::ForcedSimd forced(simd);
  Company company(in);
  std::array<Result, Company::size> results{};
  if (call(company, std::span<Result>(results)) != Kind::ok) {
    throw std::logic_error("a batch call refused spans of the right size");
  }
  return results[company.place()];
}

template <class T>
void bind_segment_tests(InProcess& s, Simd simd, const std::string& name) {
  s.bind<ops::SegmentTest2d, T>(
      [simd](auto in) {
        return 0 != in_company<std::uint8_t>(simd, in, [&](Company& c, auto hits) {
                 return batch::segment_test_2d(c.around(in.p1), c.around(in.p2), c.around(in.q1),
                                               c.around(in.q2), hits);
               });
      },
      name);
  s.bind<ops::SegmentTest2d, T>(
      [simd](auto in) {
        return 0 != in_company<std::uint8_t>(simd, in, [&](Company& c, auto hits) {
                 return batch::segment_test_2d(in.p1, in.p2, c.around(in.q1), c.around(in.q2),
                                               hits);
               });
      },
      name + "_one_to_many");
}

template <class T>
void bind_intersections(InProcess& s, Simd simd, const std::string& name) {
  s.bind<ops::SegmentIntersect2d, T>(
      [simd](auto in) {
        return to_out(in_company<SegmentIntersection<T>>(simd, in, [&](Company& c, auto out) {
          return batch::segment_intersect_2d(c.around(in.p1), c.around(in.p2), c.around(in.q1),
                                             c.around(in.q2), out);
        }));
      },
      name);
  s.bind<ops::LineIntersect2d, T>(
      [simd](auto in) {
        return to_out(in_company<Intersection2d<T>>(simd, in, [&](Company& c, auto out) {
          return batch::line_intersect_2d(c.around(in.o1), c.around(in.d1), c.around(in.o2),
                                          c.around(in.d2), out);
        }));
      },
      name);
  s.bind<ops::ThreePlanes, T>(
      [simd](auto in) {
        return to_out(in_company<PointResult<Vec3<T>>>(simd, in, [&](Company& c, auto out) {
          return batch::three_planes(c.around(in.planes[0]), c.around(in.planes[1]),
                                     c.around(in.planes[2]), out);
        }));
      },
      name);
}

template <class T>
void bind_closest(InProcess& s, Simd simd, const std::string& name) {
  s.bind<ops::LineClosest3d, T>(
      [simd](auto in) {
        return to_out(in_company<ClosestPoints<T>>(simd, in, [&](Company& c, auto out) {
          return batch::line_closest_3d(c.around(in.o1), c.around(in.d1), c.around(in.o2),
                                        c.around(in.d2), out);
        }));
      },
      name);
  s.bind<ops::SegmentClosest3d, T>(
      [simd](auto in) {
        return to_out(in_company<ClosestPoints<T>>(simd, in, [&](Company& c, auto out) {
          return batch::segment_closest_3d(c.around(in.p1), c.around(in.p2), c.around(in.q1),
                                           c.around(in.q2), out);
        }));
      },
      name);
}

template <class T>
void bind_rays(InProcess& s, Simd simd, const std::string& name) {
  s.bind<ops::RayTriangle3d, T>(
      [simd](auto in) {
        return to_out(in_company<TriangleHit<T>>(simd, in, [&](Company& c, auto out) {
          return batch::ray_triangle_3d(in.o, in.d, c.around(in.a), c.around(in.b), c.around(in.c),
                                        out);
        }));
      },
      name);
  s.bind<ops::RayBox3d, T>(
      [simd](auto in) {
        return to_out(in_company<BoxHit<T>>(simd, in, [&](Company& c, auto out) {
          return batch::ray_box_3d(in.o, in.d, c.around(in.min), c.around(in.max), out);
        }));
      },
      name);
  s.bind<ops::RaySphere3d, T>(
      [simd](auto in) {
        return to_out(in_company<SphereHit<T>>(simd, in, [&](Company& c, auto out) {
          return batch::ray_sphere_3d(in.o, in.d, c.around(in.center), c.around(in.radius), out);
        }));
      },
      name);
}

template <class T>
void bind_poses(InProcess& s, Simd simd, const std::string& name) {
  s.bind<ops::QuatNormalize, T>(
      [simd](auto in) {
        return to_out<T, ops::NormalizeOut<T>>(in_company<QuatResult<T>>(
            simd, in,
            [&](Company& c, auto out) { return batch::quat_normalize(c.around(in.q), out); }));
      },
      name);
  s.bind<ops::QuatSlerp, T>(
      [simd](auto in) {
        return to_out(in_company<QuatResult<T>>(simd, in, [&](Company& c, auto out) {
          return batch::quat_slerp(c.around(in.a), c.around(in.b), c.around(in.t), out);
        }));
      },
      name);
  s.bind<ops::AffineCompose3d, T>(
      [simd](auto in) {
        return in_company<Mat4<T>>(simd, in, [&](Company& c, auto out) {
          return batch::affine_compose_3d(c.around(in.translation), c.around(in.scale),
                                          c.around(in.rotation), out);
        });
      },
      name);
}

template <class T>
void bind_meshes(InProcess& s, Simd simd, const std::string& name) {
  s.bind<ops::Transform2d, T>(
      [simd](auto in) {
        return in_company<Vec3<T>>(simd, in, [&](Company& c, auto out) {
          return batch::transform_2d(in.matrix, c.around(in.v), out);
        });
      },
      name);
  s.bind<ops::Transform3d, T>(
      [simd](auto in) {
        return in_company<Vec4<T>>(simd, in, [&](Company& c, auto out) {
          return batch::transform_3d(in.matrix, c.around(in.v), out);
        });
      },
      name);
  s.bind<ops::SkinVertex, T>(
      [simd](const auto& in) {
        return to_out(in_company<SkinnedVertex<T>>(simd, in, [&](Company& c, auto out) {
          return batch::skin_vertex(
              c.around(in.position), c.around(in.normal), c.around(in.tangent),
              c.joints_around(in.joints, in.palette.size()), c.weights_around(in.weights),
              in.palette, in.object_to_world, out);
        }));
      },
      name);
}

template <class T>
void bind_all(InProcess& s, Simd simd) {
  const std::string name(name_of(simd));
  bind_segment_tests<T>(s, simd, name);
  bind_intersections<T>(s, simd, name);
  bind_closest<T>(s, simd, name);
  bind_rays<T>(s, simd, name);
  bind_poses<T>(s, simd, name);
  bind_meshes<T>(s, simd, name);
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
