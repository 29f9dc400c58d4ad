// Only add, multiply, divide and square root give the same bits everywhere, so everything here,
// the trigonometry included, is made of those.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace thorp {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float full_turn = 2 * pi;
constexpr float radians_per_degree = pi / 180;
constexpr float far_away = 1e30F;

struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
    friend constexpr Vec2 operator/(Vec2 a, float scale) { return {a.x / scale, a.y / scale}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    friend bool operator==(Vec2, Vec2) = default;
};

constexpr float square(float value) { return value * value; }
constexpr float saturate(float value) { return std::min(std::max(value, 0.0F), 1.0F); }
constexpr float mix(float from, float to, float share) { return from + (to - from) * share; }
constexpr Vec2 mix(Vec2 from, Vec2 to, float share) { return from + (to - from) * share; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the left of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
constexpr Vec2 right_of(Vec2 a) { return {a.y, -a.x}; }
/// `a`, turned by the angle of the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) { return a * turn.x + left_of(a) * turn.y; }
/// `a` as seen by someone who faces along the unit vector `way`: (ahead, to the left).
constexpr Vec2 relative_to(Vec2 way, Vec2 a) { return {dot(way, a), cross(way, a)}; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec2 a, Vec2 b) { return length(b - a); }

/// The unit vector along `a`, or `otherwise` when `a` is too short to have a direction.
inline Vec2 direction_of(Vec2 a, Vec2 otherwise = {}) {
    constexpr float shortest = 1e-6F;
    const float size = length(a);
    return size > shortest ? a / size : otherwise;
}

inline Vec2 limit_length(Vec2 a, float longest) {
    return length_squared(a) > square(longest) ? a * (longest / length(a)) : a;
}

/// How far from `start` to `end`, from 0 to 1, the segment comes nearest to `point`.
inline float nearest_share(Vec2 start, Vec2 end, Vec2 point) {
    const float size = length_squared(end - start);
    return size > 0 ? saturate(dot(point - start, end - start) / size) : 0;
}

inline Vec2 nearest_on_segment(Vec2 start, Vec2 end, Vec2 point) {
    return mix(start, end, nearest_share(start, end, point));
}

/// (cosine, sine), within 1e-6.
[[nodiscard]] Vec2 direction_at(float radians);
/// From -pi to pi, within 1e-5; 0 for the zero vector.
[[nodiscard]] float angle_of(Vec2 direction);

/// What is left of 1 after it has been halved so many times, within 1e-5 of that.
inline float after_halvings(float halvings) {
    constexpr float most_halvings = 30;
    const float capped = std::min(halvings, most_halvings);
    const auto whole = static_cast<int32_t>(capped);
    const float x = (capped - static_cast<float>(whole)) * std::numbers::ln2_v<float>;
    const float rest =
        1 -
        x * (1 - x * (0.5F - x * (1.0F / 6 - x * (1.0F / 24 - x * (1.0F / 120 - x * 0.001266F)))));
    constexpr int32_t exponent_of_one = 127;
    constexpr int32_t fraction_bits = 23;
    return rest * std::bit_cast<float>((exponent_of_one - whole) << fraction_bits);
}

/// To within a few millionths, and the same on every platform. `value` must be normal and above 0.
constexpr float natural_log(float value) {
    constexpr int32_t exponent_of_one = 127;
    constexpr int32_t fraction_bits = 23;
    const auto bits = std::bit_cast<int32_t>(value);
    const int32_t doublings = (bits >> fraction_bits) - exponent_of_one;
    const auto rest = std::bit_cast<float>(bits - doublings * (1 << fraction_bits)); // From 1 to 2.
    const float x = (rest - 1) / (rest + 1);
    const float xx = x * x;
    return static_cast<float>(doublings) * std::numbers::ln2_v<float> +
           2 * x * (1 + xx * (1.0F / 3 + xx * (0.2F + xx * (1.0F / 7 + xx * (1.0F / 9)))));
}

struct Box {
    Vec2 low{far_away, far_away};
    Vec2 high{-far_away, -far_away};

    static Box around(Vec2 centre, float reach) {
        return {centre - Vec2{reach, reach}, centre + Vec2{reach, reach}};
    }
    void include(Vec2 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    void include(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
    }
    [[nodiscard]] bool is_empty() const { return low.x > high.x; }
    [[nodiscard]] Box grown(float margin) const {
        return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
    }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    [[nodiscard]] Vec2 centre() const { return mix(low, high, 0.5F); }
};

/// Metres from the origin of a zone, which lies near its middle so that floats stay fine enough.
struct Position {
    Vec2 at;
    float z = 0;
    uint32_t zone = 0;

    friend bool operator==(const Position&, const Position&) = default;
};

/// The furthest that a position can be from its zone's origin, along any axis.
constexpr float max_local_metres = 1e7F;

} // namespace thorp
