// The source of the textbook's exact build, as an ordinary program. The SDK comes before the macro.
#include <plumbline/sdk.hpp>

#define PLUMBLINE_EXACT_BUILD
#include "subjects/textbook_exact_build.cpp"
