// The source of the textbook's twin, as an ordinary program. The SDK comes before the macro.
#include <plumbline/sdk.hpp>

#define PLUMBLINE_TWIN
#include "subjects/textbook_twin.cpp"
