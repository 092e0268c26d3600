// Converts between a case's points, which are lists of 2 or 3 numbers, and Vec2 or Vec3. Operations
// such as fabrik work in either dimension, so their structs cannot use those types.
#pragma once

#include <plumbline/ops.hpp>
#include <vector>

namespace plumbline::subjects {

template <class Point, class T>
Point to_point(const std::vector<T>& coordinates) {
  if constexpr (sizeof(Point) == 2 * sizeof(T)) {
    return {coordinates[0], coordinates[1]};
  } else {
    return {coordinates[0], coordinates[1], coordinates[2]};
  }
}

template <class Point, class T>
std::vector<Point> to_points(const ops::Rows<T>& rows) {
  std::vector<Point> points;
  points.reserve(rows.size());
  for (const std::vector<T>& row : rows) {
    points.push_back(to_point<Point>(row));
  }
  return points;
}

template <class T>
std::vector<T> to_list(Vec2<T> v) {
  return {v.x, v.y};
}

template <class T>
std::vector<T> to_list(Vec3<T> v) {
  return {v.x, v.y, v.z};
}

template <class Point, class T = decltype(Point::x)>
ops::Rows<T> to_rows(const std::vector<Point>& points) {
  ops::Rows<T> rows;
  rows.reserve(points.size());
  for (const Point& point : points) {
    rows.push_back(to_list(point));
  }
  return rows;
}

}  // namespace plumbline::subjects
