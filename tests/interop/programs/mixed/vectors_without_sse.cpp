// The same for an x86 processor without SSE, where a vector travels as its lanes.
#include "vectors.cpp"
