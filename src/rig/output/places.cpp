#include "rig/output/places.hpp"

#include <algorithm>

#include "format/members.hpp"
#include "report/text.hpp"
#include "rig/output/metrics.hpp"

namespace plumbline::rig {
namespace {

using format::Json;

/// These keep each place small, whatever the file holds.
constexpr std::size_t longest_listed_name = 100;
constexpr std::size_t most_listed_sets = 4;

class PlaceWriter {
 public:
  PlaceWriter(const Model& model, std::size_t longest_name)
      : model_(model), longest_name_(longest_name) {}

  Json write(const Place& place) {
    if (place.vertex) {
      const int mesh = model_.instances[place.vertex->instance].mesh;
      add_named("mesh", mesh, model_.meshes[mesh].name);
      object_.add("primitive", Json::count(place.vertex->primitive))
          .add("vertex", Json::count(place.vertex->index));
    }
    if (place.skin != none) {
      object_.add("skin", Json::count(place.skin));
    }
    if (place.node != none) {
      add_named("node", place.node, model_.nodes[place.node].name);
    }
    if (place.joint != none) {
      object_.add("joint", Json::count(place.joint));
    }
    if (const int animation = place.moment.animation; animation != none) {
      add_named("animation", animation, model_.animations[animation].name);
      object_.add("time", number_json(place.moment.time));
    }
    return std::move(object_);
  }

 private:
  void add_named(const std::string& key, int index, const std::string& name) {
    object_.add(key, Json::count(index));
    if (!name.empty()) {
      object_.add(key + "_name", Json::of(report::cut_short(name, longest_name_)));
    }
  }

  const Model& model_;
  std::size_t longest_name_;
  Json object_ = Json::object();
};

void append_element(const Numbers& numbers, std::size_t index, std::size_t width, Json& array) {
  for (std::size_t i = 0; i < width; ++i) {
    array.items.push_back(float_json((*numbers)[index * width + i]));
  }
}

Json stored_vertex(const Primitive& primitive, std::size_t vertex, const Check& check) {
  Json stored = Json::object();
  const auto add = [&](const char* key, const Numbers& numbers, std::size_t width) {
    if (numbers) {
      Json& array = format::slot(stored, key);
      array.kind = Json::Kind::array;
      append_element(numbers, vertex, width, array);
    }
  };

  add("position", primitive.positions, 3);
  if (check.stage == Stage::frames || &check == &checks::vertex_not_finite) {
    add("normal", primitive.normals, 3);
    add("tangent", primitive.tangents, 4);
    return stored;
  }
  for (std::size_t i = 0; i < std::min(primitive.sets.size(), most_listed_sets); ++i) {
    add("joints", primitive.sets[i].joints, 4);
    add("weights", primitive.sets[i].weights, 4);
  }
  return stored;
}

/// Column by column, as in the file.
Json stored_matrix(const char* key, const Matrix& matrix) {
  Json numbers = Json::array();
  for (std::size_t i = 0; i < 16; ++i) {
    numbers.items.push_back(float_json(matrix.rows[i % 4][i / 4]));
  }
  return Json::object().add(key, std::move(numbers));
}

Json stored_at(const Model& model, const Check& check, const Place& place) {
  if (place.vertex) {
    const Mesh& mesh = model.meshes[model.instances[place.vertex->instance].mesh];
    return stored_vertex(mesh.primitives[place.vertex->primitive], place.vertex->index, check);
  }
  if (check.stage == Stage::inverse_binds) {
    return stored_matrix("inverse_bind", model.skins[place.skin].inverse_binds[place.joint]);
  }
  if (&check == &checks::node_not_affine) {
    return stored_matrix("matrix", model.nodes[place.node].matrix.value_or(Matrix{}));
  }
  return Json::object();
}

}  // namespace

std::size_t listing_limit(const Inspection& inspection, Severity severity) {
  std::vector<std::size_t> lengths;
  for (const Issue& issue : inspection.issues) {
    if (issue.check->severity == severity) {
      lengths.push_back(issue.affected.size());
    }
  }
  std::sort(lengths.begin(), lengths.end());

  std::size_t room = severity == Severity::fault ? most_listed_in_faults : most_listed_in_remarks;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const std::size_t share = room / (lengths.size() - i);
    if (lengths[i] > share) {
      return share;
    }
    room -= lengths[i];
  }
  return most_listed;
}

Json place_json(const Model& model, const Place& place) {
  return PlaceWriter(model, SIZE_MAX).write(place);
}

Json affected_json(const Model& model, const Inspection& inspection, const Issue& issue,
                   std::size_t limit) {
  const auto row_json = [&](const AffectedPlace& affected) {
    const Place& place = affected.place;
    Json row = PlaceWriter(model, longest_listed_name).write(place);
    if (!place.vertex && place.joint != none) {
      row.add("vertices", Json::count(inspection.weighted_vertices[place.skin][place.joint]));
    }
    row.add("figures", metrics_json(*issue.check, affected));
    if (Json stored = stored_at(model, *issue.check, place); !stored.items.empty()) {
      row.add("stored", std::move(stored));
    }
    return row;
  };
  return format::array_of(std::span(issue.affected).first(std::min(limit, issue.affected.size())),
                          row_json);
}

}  // namespace plumbline::rig
