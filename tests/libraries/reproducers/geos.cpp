#include <geos_c.h>

#include "shown.hpp"

int main() {
  initGEOS(nullptr, nullptr);
  const std::string shape = "POLYGON ((5 5, 0 0, -3 0, 5 5), (0 1, 3 3, 2 3, 0 1))";
  GEOSGeometry* polygon = GEOSGeomFromWKT(shape.c_str());
  GEOSGeometry* triangles = GEOSConstrainedDelaunayTriangulation(polygon);
  show("triangulate_polygon_2d/GEOSConstrainedDelaunayTriangulation",
       text("For {}, that it returns triangles", shape), triangles != nullptr,
       GEOSisValid(polygon) == 1);

  GEOSGeom_destroy(triangles);
  GEOSGeom_destroy(polygon);
}
