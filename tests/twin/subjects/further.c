/* No C++ compiler takes this. */
float c_third(float x) {
  float new = x / 3;
  return new;
}
