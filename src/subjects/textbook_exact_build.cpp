// The textbook's floating-point functions as a program, for their exact build.

// NOLINTBEGIN(bugprone-suspicious-include): the SDK and the standard library are read once.
#include "subjects/textbook/animation.cpp"
#include "subjects/textbook/geometry.cpp"
#include "subjects/textbook/skinning.cpp"
#include "subjects/textbook/transform.cpp"
// NOLINTEND(bugprone-suspicious-include)

PLUMBLINE_SUBJECT(textbook) {
  namespace published = plumbline::subjects::published;
  plumbline::subjects::InProcess subject(textbook);
  published::bind_geometry(subject);
  published::bind_transforms(subject);
  published::bind_animation(subject);
  published::bind_skinning(subject);
}
