// The textbook's integer functions and their float versions, as `equiv --prove` reads them.

// NOLINTBEGIN(bugprone-suspicious-include): the SDK and the standard library are read once.
#include "subjects/textbook/geometry.cpp"
#include "subjects/textbook/integers.cpp"
// NOLINTEND(bugprone-suspicious-include)

PLUMBLINE_SUBJECT(textbook) {
  namespace published = plumbline::subjects::published;
  plumbline::subjects::InProcess subject(textbook);
  published::bind_geometry(subject);
  published::bind_integers(subject);
}
