#if USE_ALPHA_TEST
uniform float alphaThreshold;
#endif

void ALPHA_TEST(float alpha) {
#if USE_ALPHA_TEST
    if (alpha < alphaThreshold) discard;
#endif
}

void ALPHA_TEST(vec4 color) { ALPHA_TEST(color.a); }
