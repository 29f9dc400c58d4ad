#pragma once

// Four floats at once. Each lane gets the bits that it would get alone, on any processor.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace thorp {

/// GCC and Clang keep it in one register. Other compilers get loops, and may do the same.
class Float4 {
public:
    static constexpr uint32_t lanes = 4;

    Float4() = default;
    Float4(float all) : lanes_{all, all, all, all} {}

    static Float4 load(const float* first) {
        Float4 loaded;
        std::memcpy(&loaded.lanes_, first, sizeof loaded.lanes_);
        return loaded;
    }

    void store(float* first) const { std::memcpy(first, &lanes_, sizeof lanes_); }
    [[nodiscard]] float greatest() const {
        const float low = lanes_[0] > lanes_[2] ? lanes_[0] : lanes_[2];
        const float high = lanes_[1] > lanes_[3] ? lanes_[1] : lanes_[3];
        return low > high ? low : high;
    }

#if defined(__GNUC__) && !defined(THORP_PLAIN_FLOAT4)
    friend Float4 operator+(Float4 a, Float4 b) { return of(a.lanes_ + b.lanes_); }
    friend Float4 operator-(Float4 a, Float4 b) { return of(a.lanes_ - b.lanes_); }
    friend Float4 operator*(Float4 a, Float4 b) { return of(a.lanes_ * b.lanes_); }
    friend Float4 lesser(Float4 a, Float4 b) {
        return of(a.lanes_ < b.lanes_ ? a.lanes_ : b.lanes_);
    }
    friend Float4 greater(Float4 a, Float4 b) {
        return of(a.lanes_ > b.lanes_ ? a.lanes_ : b.lanes_);
    }
    /// Each lane that is below the limit, and `otherwise` for the rest.
    [[nodiscard]] Float4 if_below(Float4 limit, Float4 otherwise) const {
        return of(lanes_ < limit.lanes_ ? lanes_ : otherwise.lanes_);
    }
    /// With the bits of `mask` replaced by the lane's number, counted from `first`.
    [[nodiscard]] Float4 numbered(uint32_t first, uint32_t mask) const {
        using Bits = uint32_t __attribute__((vector_size(16)));
        return of(std::bit_cast<Lanes>((std::bit_cast<Bits>(lanes_) & ~mask) |
                                       (Bits{0, 1, 2, 3} + first)));
    }

private:
    using Lanes = float __attribute__((vector_size(16)));

    static Float4 of(Lanes values) {
        Float4 result;
        result.lanes_ = values;
        return result;
    }
#else
    friend Float4 operator+(Float4 a, Float4 b) {
        return each([&](uint32_t i) { return a.lanes_[i] + b.lanes_[i]; });
    }
    friend Float4 operator-(Float4 a, Float4 b) {
        return each([&](uint32_t i) { return a.lanes_[i] - b.lanes_[i]; });
    }
    friend Float4 operator*(Float4 a, Float4 b) {
        return each([&](uint32_t i) { return a.lanes_[i] * b.lanes_[i]; });
    }
    friend Float4 lesser(Float4 a, Float4 b) { return a.if_below(b, b); }
    friend Float4 greater(Float4 a, Float4 b) {
        return each(
            [&](uint32_t i) { return a.lanes_[i] > b.lanes_[i] ? a.lanes_[i] : b.lanes_[i]; });
    }
    [[nodiscard]] Float4 if_below(Float4 limit, Float4 otherwise) const {
        return each([&](uint32_t i) {
            return lanes_[i] < limit.lanes_[i] ? lanes_[i] : otherwise.lanes_[i];
        });
    }
    [[nodiscard]] Float4 numbered(uint32_t first, uint32_t mask) const {
        return each([&](uint32_t i) {
            return std::bit_cast<float>((std::bit_cast<uint32_t>(lanes_[i]) & ~mask) | (first + i));
        });
    }

private:
    using Lanes = std::array<float, lanes>;

    template <class Value> static Float4 each(const Value& value_of) {
        Float4 result;
        for (uint32_t lane = 0; lane < lanes; ++lane) {
            result.lanes_[lane] = value_of(lane);
        }
        return result;
    }
#endif

    Lanes lanes_;
};

} // namespace thorp
