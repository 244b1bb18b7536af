; The 32-bit DLLs have these functions for `double` alone.

define internal float @unary(ptr %function, float %x) {
  %wide = fpext float %x to double
  %result = call double %function(double %wide)
  %narrow = fptrunc double %result to float
  ret float %narrow
}

define internal float @binary(ptr %function, float %x, float %y) {
  %wide.x = fpext float %x to double
  %wide.y = fpext float %y to double
  %result = call double %function(double %wide.x, double %wide.y)
  %narrow = fptrunc double %result to float
  ret float %narrow
}

define float @acosf(float %x) { %r = call float @unary(ptr @acos, float %x) ret float %r }
define float @asinf(float %x) { %r = call float @unary(ptr @asin, float %x) ret float %r }
define float @atanf(float %x) { %r = call float @unary(ptr @atan, float %x) ret float %r }
define float @ceilf(float %x) { %r = call float @unary(ptr @ceil, float %x) ret float %r }
define float @cosf(float %x) { %r = call float @unary(ptr @cos, float %x) ret float %r }
define float @coshf(float %x) { %r = call float @unary(ptr @cosh, float %x) ret float %r }
define float @expf(float %x) { %r = call float @unary(ptr @exp, float %x) ret float %r }
define float @floorf(float %x) { %r = call float @unary(ptr @floor, float %x) ret float %r }
define float @logf(float %x) { %r = call float @unary(ptr @log, float %x) ret float %r }
define float @log10f(float %x) { %r = call float @unary(ptr @log10, float %x) ret float %r }
define float @sinf(float %x) { %r = call float @unary(ptr @sin, float %x) ret float %r }
define float @sinhf(float %x) { %r = call float @unary(ptr @sinh, float %x) ret float %r }
define float @sqrtf(float %x) { %r = call float @unary(ptr @sqrt, float %x) ret float %r }
define float @tanf(float %x) { %r = call float @unary(ptr @tan, float %x) ret float %r }
define float @tanhf(float %x) { %r = call float @unary(ptr @tanh, float %x) ret float %r }
define float @atan2f(float %x, float %y) { %r = call float @binary(ptr @atan2, float %x, float %y) ret float %r }
define float @fmodf(float %x, float %y) { %r = call float @binary(ptr @fmod, float %x, float %y) ret float %r }
define float @powf(float %x, float %y) { %r = call float @binary(ptr @pow, float %x, float %y) ret float %r }

declare double @acos(double)
declare double @asin(double)
declare double @atan(double)
declare double @ceil(double)
declare double @cos(double)
declare double @cosh(double)
declare double @exp(double)
declare double @floor(double)
declare double @log(double)
declare double @log10(double)
declare double @sin(double)
declare double @sinh(double)
declare double @sqrt(double)
declare double @tan(double)
declare double @tanh(double)
declare double @atan2(double, double)
declare double @fmod(double, double)
declare double @pow(double, double)
