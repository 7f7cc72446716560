// The maths of include/wb_sim/maths.h that needs more than a formula.
#include <cfenv>
#include <cmath>
#include <numbers>

#include "wb_sim/maths.h"

namespace wb::sim {
namespace {

template <class Real>
Real calculate(Arithmetic operation, Real a, Real b, Real c) {
  switch (operation) {
    case Arithmetic::add:
      return a + b;
    case Arithmetic::subtract:
      return a - b;
    case Arithmetic::multiply:
      return a * b;
    case Arithmetic::divide:
      return a / b;
    case Arithmetic::root:
      return std::sqrt(a);
    case Arithmetic::fused:
      break;
  }
  return std::fma(a, b, c);
}

template <class Real>
Real calculate(Arithmetic operation, Rounding rounding, Real a, Real b, Real c) {
  if (rounding == Rounding::rn) return calculate(operation, a, b, c);
  constexpr int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  std::fesetround(modes[static_cast<int>(rounding)]);
  // Volatile keeps the arithmetic between the two changes of mode.
  const volatile Real operand = a;
  const volatile Real result = calculate<Real>(operation, operand, b, c);
  std::fesetround(FE_TONEAREST);
  return result;
}

}  // namespace

float rounded(Arithmetic operation, Rounding rounding, float a, float b, float c) {
  return calculate(operation, rounding, a, b, c);
}

double rounded(Arithmetic operation, Rounding rounding, double a, double b, double c) {
  return calculate(operation, rounding, a, b, c);
}

double sine_of_half_turns(double x) {
  double reduced = std::remainder(x, 2.0);
  if (std::abs(reduced) > 0.5) reduced = std::copysign(1.0, reduced) - reduced;
  if (reduced == 0) return std::copysign(0.0, x);
  return static_cast<double>(std::sin(std::numbers::pi_v<long double> * reduced));
}

double cosine_of_half_turns(double x) {
  return sine_of_half_turns(0.5 - std::abs(std::remainder(x, 2.0)));
}

// Newton's method on log(erfc(x)), which is concave, so it converges from the right.
double inverse_complementary_error(double y) {
  if (!(y >= 0 && y <= 2)) return NAN;
  if (y > 1) return -inverse_complementary_error(2 - y);
  if (y == 0) return INFINITY;
  constexpr int steps = 8;
  long double x = std::sqrt(std::abs(std::log(y)));
  for (int step = 0; step < steps; ++step) {
    const long double value = std::erfc(x);
    x += std::log(value / y) * value * std::exp(x * x) / (2 * std::numbers::inv_sqrtpi);
  }
  return static_cast<double>(x);
}

}  // namespace wb::sim
