#include "base/maths.hpp"

namespace thorp {

Vec2 direction_at(float radians) {
    constexpr double quarter_turn = std::numbers::pi / 2;
    const double quarters = std::floor(static_cast<double>(radians) / quarter_turn + 0.5);
    const double rest = static_cast<double>(radians) - quarters * quarter_turn;
    // Taylor series, in Horner's form; `rest` is within an eighth of a turn.
    const double s = rest * rest;
    const auto sine =
        static_cast<float>(rest * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72)))));
    const auto cosine = static_cast<float>(1 - s / 2 * (1 - s / 12 * (1 - s / 30 * (1 - s / 56))));
    switch (static_cast<int>(quarters - 4 * std::floor(quarters / 4))) {
    case 0:
        return {cosine, sine};
    case 1:
        return {-sine, cosine};
    case 2:
        return {-cosine, -sine};
    default:
        return {sine, -cosine};
    }
}

float angle_of(Vec2 direction) {
    const float across = std::abs(direction.x);
    const float up = std::abs(direction.y);
    if (across == 0 && up == 0) {
        return 0;
    }
    // Fold the angle into a sixteenth of a turn either side of zero, where the series is quick.
    constexpr float tangent_of_sixteenth = std::numbers::sqrt2_v<float> - 1;
    const float small = std::min(across, up);
    const float large = std::max(across, up);
    const bool folded = small > large * tangent_of_sixteenth;
    const float t = folded ? (small - large) / (small + large) : small / large;
    const float s = t * t;
    float angle = t * (1 - s * (1.0F / 3 - s * (1.0F / 5 - s * (1.0F / 7 - s * (1.0F / 9)))));
    angle = folded ? angle + pi / 4 : angle;
    angle = up > across ? pi / 2 - angle : angle;
    angle = direction.x < 0 ? pi - angle : angle;
    return direction.y < 0 ? -angle : angle;
}

} // namespace thorp
