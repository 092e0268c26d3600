// The picture of a finding's case. The operation's own function fills a scene, and this adds what
// every such picture has: the decisions in words, marks for NaN, and the legend.

#include "format/members.hpp"
#include "report/html/operations/drawing.hpp"
#include "report/html/pictures/pictures.hpp"

namespace plumbline::report::html {
namespace {

using format::Json;

std::string wrong_output_of(const Json& finding) {
  return format::optional_text(finding, "class") == "inaccurate"
             ? format::optional_text(finding, "field")
             : "";
}

void add_answers_to_legend(const Scene& scene, Lines& legend) {
  for (const Colour colour : {Colour::right, Colour::wrong}) {
    const std::string name = colour == Colour::right ? "right" : "wrong";
    const auto marks = [&](const Mark& mark) {
      return mark.colour == colour && mark.symbol == Symbol::by_colour;
    };
    const auto draws = [&](const Stroke& stroke) { return stroke.colour == colour; };
    const bool marked = std::any_of(scene.marks.begin(), scene.marks.end(), marks);
    if (marked || std::any_of(scene.strokes.begin(), scene.strokes.end(), draws)) {
      legend.emplace_back((marked ? "mark " : "line ") + name,
                          colour == Colour::right ? "the right answer" : "what the subject gave");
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

bool shows_not_finite(const Scene& scene) {
  return std::ranges::any_of(scene.marks,
                             [](const Mark& m) { return m.symbol == Symbol::not_finite; });
}

/// Marks an output that is not finite, unless the operation's own picture has done so.
void mark_on_right_answer(Drawing& d, std::string_view name) {
  const auto right = std::ranges::find(d.scene.marks, Colour::right, &Mark::colour);
  if (!shows_not_finite(d.scene) && right != d.scene.marks.end()) {
    d.mark_not_finite(Point(right->at), std::string(name));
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
    } else if (d.got.is_not_finite(key)) {
      lost.push_back(key);
    }
  }
  if (!lost.empty()) {
    d.scene.got_words = "got: NaN or \u221e in " + join(lost, ", ");
    mark_on_right_answer(d, lost.front());
  }
}

/// Null if the operation has none.
const OperationPicture* own_picture(std::string_view op) {
  static const std::vector<PictureTable> tables{
      chain::pictures(),      closest::pictures(), collision::pictures(), curves::pictures(),
      directions::pictures(), planes::pictures(),  polygons::pictures(),  polytopes::pictures(),
      predicates::pictures(), rays::pictures(),    rotations::pictures(), segments::pictures(),
      transforms::pictures()};
  for (const PictureTable& table : tables) {
    if (const auto found = std::ranges::find(table, op, &OperationPicture::op);
        found != table.end()) {
      return &*found;
    }
  }
  return nullptr;
}

/// False if there is nothing to show.
bool draw(Drawing& d, const Json& finding) {
  if (const Json* roles = finding.find("roles")) {
    d.kind = "points";
    draw_from_roles(d, *roles);
  } else if (const OperationPicture* own = own_picture(format::text_at(finding, "op"))) {
    d.kind = own->kind;
    d.scene.flat = own->dimensions == 2;
    own->draw(d);
  }
  return !d.scene.marks.empty() || !d.scene.planes.empty();
}

/// Whether the two answers are drawn at the same points, so that nothing would look wrong.
bool hides_the_error(const Drawing& d) {
  const auto same = [](const auto& pair) { return is_zero(pair.first - pair.second); };
  return !d.wrong_output.empty() && std::all_of(d.scene.pairs.begin(), d.scene.pairs.end(), same);
}

Picture example_picture(const Json& finding, const Json& example) {
  const bool integers = format::text_at(finding, "type").starts_with('i');
  Drawing drawing{{format::member(example, "case").find("in"), integers},
                  {example.find("got"), integers},
                  {example.find("exact"), integers},
                  format::text_at(finding, "check"),
                  wrong_output_of(finding)};
  try {
    if (!drawing.in.is_finite() || !draw(drawing, finding) || hides_the_error(drawing)) {
      return {};
    }

    add_words(drawing, example);
    if (drawing.check == "kind" || shows_not_finite(drawing.scene)) {
      // A zoom on two numbers would measure what the finding is not about.
      drawing.scene.pairs.clear();
    }
    if (drawing.legend.empty()) {
      add_answers_to_legend(drawing.scene, drawing.legend);
    }
    if (shows_not_finite(drawing.scene)) {
      drawing.legend.emplace_back("mark lost", "the subject gave NaN or infinity for this");
    }
    drawing.notes.emplace_back("The bar at the bottom left of a view gives its scale.");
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

bool has_own_picture(std::string_view op) { return own_picture(op) != nullptr; }

void complete_answers(const Json& finding, Answers& answers) {
  const OperationPicture* own = own_picture(format::text_at(finding, "op"));
  if (own == nullptr || own->complete == nullptr) {
    return;
  }

  // A case that cannot be drawn keeps its answers as they are.
  try {
    own->complete(finding, answers);
  } catch (const std::bad_optional_access&) {
    return;
  } catch (const std::length_error&) {
    return;
  } catch (const InputError&) {
    return;
  }
}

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
