/* The exact_build must compile this in the language that the ordinary build does. */
#if defined(__cplusplus) && !defined(AS_CPP)
#error "this is C"
#elif defined(__cplusplus)
extern "C" float c_third(float x);
#endif

float c_third(float x) { return x / 3; }
