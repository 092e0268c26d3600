// The table of the vertices, joints, nodes or keys that a model's fault or remark affects.

#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/html/page/sections.hpp"
#include "report/text.hpp"

namespace plumbline::report::html {
namespace {

using format::Json;

/// A long table leaves this many bytes, so that short ones after it are whole.
constexpr std::size_t kept_for_later_tables = 20'000;

struct PlaceColumn {
  std::string heading;

  /// Empty where a place has nothing for it.
  std::function<std::string(const Json& place)> cell;
};

std::string stored_amount(const Json& value, std::string_view unit) {
  const auto x = static_cast<double>(format::read_number(value, check::Type::f64));
  return std::isnan(x) ? "NaN" : quantity_text(x, unit);
}

/// Such as: 3 Elbow
std::string index_and_name(const Json& place, const std::string& key) {
  const Json* index = place.find(key);
  const std::string name = format::optional_text(place, key + "_name");
  return index == nullptr ? "" : index->text + (name.empty() ? "" : " " + name);
}

PlaceColumn member_column(std::string heading, const std::string& key) {
  return {std::move(heading), [key](const Json& place) { return index_and_name(place, key); }};
}

PlaceColumn metric_column(const std::string& name, const std::string& unit) {
  const bool is_named = unit == "units" || unit == "degrees";
  return {is_named ? fmt::format("{} ({})", name, unit) : name, [name, unit](const Json& place) {
            const Json* value = format::member(place, "figures").find(name);
            const std::string text = value != nullptr ? stored_amount(*value, unit) : "NaN";
            return text == "NaN" ? "" : text + (unit == "share" ? "%" : "");
          }};
}

/// A comma follows every four numbers, which are a matrix's column or a set of influences.
PlaceColumn stored_column(std::string heading, const std::string& key) {
  return {std::move(heading), [key](const Json& place) {
            const Json* stored = place.find("stored");
            const auto numbers = format::items_at(stored != nullptr ? *stored : place, key);
            std::string text;
            for (std::size_t i = 0; i < numbers.size(); ++i) {
              text += i == 0 ? "" : i % 4 == 0 ? ", " : " ";
              text += stored_amount(numbers[i], key == "joints" ? "index" : "number");
            }
            return text;
          }};
}

std::string pose_text(const Json& place) {
  return place.find("animation") == nullptr
             ? ""
             : fmt::format("{} at {:.4g} s", index_and_name(place, "animation"),
                           format::optional_number(place, "time"));
}

/// Only those that some place has something for.
std::vector<PlaceColumn> columns_of(const Json& finding, std::span<const Json> places) {
  const bool by_vertex = places.front().find("vertex") != nullptr;
  std::vector<PlaceColumn> columns{member_column("vertex", "vertex")};
  if (!by_vertex) {
    columns = {member_column("node", "node"), member_column("skin", "skin"),
               member_column("joint", "joint"), member_column("vertices on it", "vertices")};
  }

  const Json& units = format::object_at(finding, "units");
  for (const std::string& name : units.keys) {
    columns.push_back(metric_column(name, format::text_at(units, name)));
  }
  columns.insert(columns.end(),
                 {stored_column("joints", "joints"), stored_column("weights", "weights"),
                  stored_column("normal", "normal"), stored_column("tangent", "tangent"),
                  stored_column("position", "position"),
                  stored_column("inverse bind, by columns", "inverse_bind"),
                  stored_column("matrix, by columns", "matrix")});
  if (by_vertex) {
    columns.push_back(member_column("node with most weight", "node"));
  }
  columns.push_back({"animation", pose_text});

  std::erase_if(columns, [&](const PlaceColumn& column) {
    return std::ranges::all_of(places, [&](const Json& p) { return column.cell(p).empty(); });
  });
  return columns;
}

/// Such as: All 31 vertices in mesh 0 Body, primitive 0, the worst first
std::string table_title(const Json& finding, const Json& first, std::size_t shown) {
  const std::uint64_t count = format::count_at(finding, "count");
  const bool ranked = format::object_at(finding, "got").find("size") != nullptr && count > 1;
  const std::string part = shown < count ? fmt::format("{} of ", shown) : count > 2 ? "All " : "";
  std::string title = fmt::format("{}{} {}", part, count, format::text_at(finding, "counts"));
  if (first.find("mesh") != nullptr) {
    title += fmt::format(" in mesh {}, primitive {}", index_and_name(first, "mesh"),
                         index_and_name(first, "primitive"));
  } else {
    title += " where " + format::text_at(finding, "symptom");
  }
  return title + (ranked ? ", the worst first" : "");
}

std::string rest_text(std::uint64_t count, std::size_t listed, std::size_t shown) {
  if (shown < listed) {
    return fmt::format("The page has no room for more. The JSON result lists {}.", listed);
  }
  return shown < count ? "The result lists no more. Its notes give the limit." : "";
}

Json rows_of(std::span<const PlaceColumn> columns, std::span<const Json> places,
             ByteBudget& budget) {
  ByteBudget share(budget.left() - std::min(budget.left() / 2, kept_for_later_tables));
  Json rows = Json::array();
  for (const Json& place : places) {
    const auto cell = [&](const PlaceColumn& column) { return Json::of(column.cell(place)); };
    Json row = Json::object().add("place_cells", format::array_of(columns, cell));
    if (!share.take(row) || !budget.take(row)) {
      break;
    }
    rows.items.push_back(std::move(row));
  }
  return rows;
}

Json table_of(const Json& finding, std::span<const Json> places, ByteBudget& budget) {
  const std::vector<PlaceColumn> columns = columns_of(finding, places);
  Json rows = rows_of(columns, places, budget);
  const std::size_t shown = rows.items.size();

  const auto heading = [](const PlaceColumn& column) { return Json::of(column.heading); };
  Json table = Json::object();
  table.add("title", Json::of(table_title(finding, places.front(), shown)))
      .add("headings", format::array_of(columns, heading))
      .add("rest", Json::of(rest_text(format::count_at(finding, "count"), places.size(), shown)));
  if (!budget.take(table) || budget.left() == 0) {
    budget = ByteBudget(0);
    format::slot(table, "rest") =
        Json::of("The page has no room for more rows or tables. The JSON result has them.");
  }
  return table.add("places", std::move(rows));
}

}  // namespace

Json affected_table(const Json& finding, ByteBudget& budget) {
  // One that is malformed, as only an edited result can be, is left out.
  try {
    const auto places = format::items_at(finding, "affected");
    return places.empty() || budget.left() == 0 ? Json() : table_of(finding, places, budget);
  } catch (const check::InputError&) {
    return {};
  }
}

}  // namespace plumbline::report::html
