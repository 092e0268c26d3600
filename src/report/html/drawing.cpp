#include "report/html/drawing.hpp"

#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/html/pictures.hpp"

namespace plumbline::report::html {
namespace {

using format::Json;

/// More would be a blur, and would make the page large.
constexpr std::size_t most_items = 200;

std::string blamed_field(const Json& finding) {
  return format::optional_text(finding, "class") == "inaccurate"
             ? format::optional_text(finding, "field")
             : "";
}

void add_answers_to_legend(const Scene& scene, Lines& legend) {
  for (const Tone tone : {Tone::right, Tone::wrong}) {
    const std::string name = tone == Tone::right ? "right" : "wrong";
    const auto marks = [&](const Mark& mark) {
      return mark.tone == tone && mark.sign == Sign::by_tone;
    };
    const auto draws = [&](const Stroke& stroke) { return stroke.tone == tone; };
    const bool marked = std::any_of(scene.marks.begin(), scene.marks.end(), marks);
    if (marked || std::any_of(scene.strokes.begin(), scene.strokes.end(), draws)) {
      legend.emplace_back((marked ? "mark " : "line ") + name,
                          tone == Tone::right ? "the right answer" : "what the subject gave");
    }
  }
}

/// The flag, kind or sign that an answer starts with, in words; or empty. A number is a decision
/// only if the finding's `check` is its field.
std::string decision_in(const Json* answer, const std::string& failed_check) {
  if (answer == nullptr || answer->keys.empty()) {
    return {};
  }

  const std::string& field = answer->keys.front();
  const Json& value = answer->items.front();
  if (value.kind == Json::Kind::boolean) {
    return (value.text == "true" ? "a " : "no ") + field;
  }
  if (value.kind == Json::Kind::number) {
    return field == failed_check ? field + " " + value.text : "";
  }
  const check::Names kinds = check::kind_names();
  return std::count(kinds.begin(), kinds.end(), value.text) != 0 ? value.text : "";
}

bool shows_a_loss(const Scene& scene) {
  return std::ranges::any_of(scene.marks, [](const Mark& m) { return m.sign == Sign::lost; });
}

/// Unless the operation's own picture has found a place for it, it goes on the right answer.
void mark_unplaced_loss(Drawing& d, std::string_view name) {
  const auto right = std::ranges::find(d.scene.marks, Tone::right, &Mark::tone);
  if (!shows_a_loss(d.scene) && right != d.scene.marks.end()) {
    d.mark_lost(Point(right->at), std::string(name));
  }
}

void add_words(Drawing& d, const Json& example) {
  const std::string right = decision_in(example.find("exact"), d.check);
  const std::string got = decision_in(example.find("got"), d.check);
  if (!right.empty() && !got.empty() && right != got) {
    d.scene.right_words = "right: " + right;
    d.scene.got_words = "got: " + got;
  }

  const Json& reply = format::member(example, "got");
  std::vector<std::string_view> lost;
  for (const std::string& key : reply.keys) {
    if (key == "crash" || key == "hang") {
      d.scene.got_words = "got: a " + key;
    } else if (d.got.is_lost(key)) {
      lost.push_back(key);
    }
  }
  if (!lost.empty()) {
    d.scene.got_words = "got: NaN or \u221e in " + join(lost, ", ");
    mark_unplaced_loss(d, lost.front());
  }
}

/// Null if the operation has none.
const Way* way_of(std::string_view op) {
  static constexpr std::array<Way, 2> paths{
      {{"bezier_cubic", "curve", draw_curve}, {"fabrik", "chain", draw_chain}}};
  for (const auto ways :
       {geometry_ways(), motion_ways(), collision_ways(), polygons_ways(), closest_ways(),
        directions_ways(), quadrics_ways(), regions_ways(), std::span<const Way>(paths)}) {
    for (const Way& way : ways) {
      if (way.op == op) {
        return &way;
      }
    }
  }
  return nullptr;
}

/// False if there is nothing to show.
bool draw(Drawing& d, const Json& finding) {
  if (const Json* roles = finding.find("roles")) {
    d.kind = "points";
    draw_from_roles(d, *roles);
  } else if (const Way* way = way_of(d.op)) {
    d.kind = way->kind;
    d.scene.flat = way->dimensions == 2;
    way->draw(d);
  }
  return !d.scene.marks.empty() || !d.scene.sheets.empty();
}

/// Such a picture would say that nothing is wrong.
bool hides_the_error(const Drawing& d) {
  const auto same = [](const auto& pair) { return is_zero(pair.first - pair.second); };
  return !d.blamed.empty() && std::all_of(d.scene.pairs.begin(), d.scene.pairs.end(), same);
}

Picture example_picture(const Json& finding, const Json& example) {
  const bool integers = format::text_at(finding, "type").starts_with('i');
  Drawing drawing{
      format::text_at(finding, "op"),    {format::member(example, "case").find("in"), integers},
      {example.find("got"), integers},   {example.find("exact"), integers},
      format::text_at(finding, "check"), blamed_field(finding)};
  try {
    if (!drawing.in.is_finite() || !draw(drawing, finding) || hides_the_error(drawing)) {
      return {};
    }

    add_words(drawing, example);
    if (drawing.check == "kind" || shows_a_loss(drawing.scene)) {
      // A zoom on two numbers would measure what the finding is not about.
      drawing.scene.pairs.clear();
    }
    if (drawing.legend.empty()) {
      add_answers_to_legend(drawing.scene, drawing.legend);
    }
    if (shows_a_loss(drawing.scene)) {
      drawing.legend.emplace_back("mark lost", "the subject gave no number for this");
    }
    const std::vector<std::string_view> notes(drawing.notes.begin(), drawing.notes.end());
    return {drawing.kind, panels_of(drawing.scene), drawing.legend, join(notes, " ")};
  } catch (const std::bad_optional_access&) {
    return {};
  } catch (const std::logic_error&) {
    // A list too long or too short, or a scene that even a long double cannot span.
    return {};
  }
}

}  // namespace

std::vector<Number> Values::all_in(const Json& value) const {
  std::vector<Number> numbers;
  if (value.kind != Json::Kind::array) {
    // A double does not hold every 64-bit integer.
    const bool whole = integers_ && value.text.size() <= 20 &&
                       value.text.find_first_not_of("-0123456789") == std::string::npos;
    numbers.push_back(whole ? std::strtold(value.text.c_str(), nullptr)
                            : format::read_number(value, Type::f64));
  }
  for (const Json& item : value.items) {
    const std::vector<Number> more = all_in(item);
    numbers.insert(numbers.end(), more.begin(), more.end());
  }
  return numbers;
}

std::vector<Number> Values::numbers(std::string_view name) const {
  std::vector<Number> all = find(name) != nullptr ? all_in(*find(name)) : std::vector<Number>();
  return all_finite(all) ? all : std::vector<Number>();
}

std::optional<Number> Values::number(std::string_view name) const {
  const std::vector<Number> all = numbers(name);
  return all.size() == 1 ? std::optional(all.front()) : std::nullopt;
}

std::vector<std::vector<Number>> Values::items(std::string_view name) const {
  std::vector<std::vector<Number>> list;
  if (find(name) != nullptr && find(name)->items.size() > most_items) {
    throw std::length_error("too many to draw");
  }
  for (std::size_t i = 0; find(name) != nullptr && i < find(name)->items.size(); ++i) {
    std::vector<Number> item = all_in(find(name)->items[i]);
    if (!all_finite(item)) {
      break;
    }
    list.push_back(std::move(item));
  }
  return list;
}

std::optional<Point> Values::point(std::string_view name) const {
  const std::vector<Number> all = numbers(name);
  return all.empty() ? std::nullopt : std::optional(point_of(all));
}

std::vector<Point> Values::points(std::string_view name) const {
  std::vector<Point> list;
  for (const std::vector<Number>& item : items(name)) {
    list.push_back(point_of(item));
  }
  return list;
}

std::string Values::word(std::string_view name) const {
  return find(name) != nullptr ? find(name)->text : "";
}

bool Values::is_finite() const { return !holds("nan\"") && !holds("inf\""); }

bool Values::holds(std::string_view text) const {
  return record_ != nullptr && record_->dump().find(text) != std::string::npos;
}

bool Values::is_lost(std::string_view name) const {
  return find(name) != nullptr && !Values(find(name), integers_).is_finite();
}

Point point_of(std::span<const Number> numbers) {
  Point point{};
  std::copy_n(numbers.begin(), std::min<std::size_t>(numbers.size(), 3), point.begin());
  return point;
}

Point Drawing::mark(const std::string& name, Tone tone) {
  scene.marks.push_back({in.point(name).value(), name, tone});
  return scene.marks.back().at;
}

void Drawing::compare(const std::optional<Point>& right_point,
                      const std::optional<Point>& got_point, const std::string& what) {
  const std::string suffix = what.empty() ? "" : " " + what;
  if (right_point) {
    scene.marks.push_back({*right_point, "right" + suffix, Tone::right});
  }
  if (got_point) {
    scene.marks.push_back({*got_point, "got" + suffix, Tone::wrong});
  }
  if (right_point && got_point) {
    scene.pairs.emplace_back(*right_point, *got_point);
  }
}

void Drawing::mark_lost(const Point& at, const std::string& name) {
  scene.marks.push_back(
      {at, name + (got.has_nan() ? ": NaN" : ": \u221e"), Tone::wrong, Sign::lost});
}

void Drawing::write_blamed_number() {
  if (right.number(blamed) && got.number(blamed)) {
    scene.right_words = fmt::format("right: {} {}", blamed, right.word(blamed));
    scene.got_words = fmt::format("got: {} {}", blamed, got.word(blamed));
  }
  blamed.clear();
}

bool has_own_picture(std::string_view op) { return way_of(op) != nullptr; }

Picture case_picture(const Json& finding) {
  // A failed relation's own reply is right, and a model's fault has its mesh.
  if (finding.find("related") != nullptr || finding.find("where") != nullptr) {
    return {};
  }

  // Shrinking may leave so many zeros that the error is in no part that is drawn.
  Picture picture = example_picture(finding, finding);
  if (picture.panels.empty() && finding.find("worst") != nullptr) {
    picture = example_picture(finding, *finding.find("worst"));
    picture.note.insert(0, "This is the worst case that was seen, and not the one listed. ");
  }
  return picture;
}

}  // namespace plumbline::report::html
