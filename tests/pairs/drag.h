// How far a body coasts against linear drag. It is in C, and in a source file of its own.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

float coast_fragile(float speed, float drag, float seconds);
float coast_sound(float speed, float drag, float seconds);

#ifdef __cplusplus
}
#endif
