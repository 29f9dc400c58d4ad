#include "sim/crowd/kernels.hpp"

#include <hwy/highway.h>

#ifndef THORP_KERNELS
#define THORP_KERNELS baseline_kernels
#define THORP_KERNELS_NAME "baseline"
#endif

HWY_BEFORE_NAMESPACE();
namespace thorp {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kernel_padding>;
using Wholes = hn::RebindToSigned<Floats>;
using Float = hn::Vec<Floats>;
using Whole = hn::Vec<Wholes>;
using Mask = hn::Mask<Floats>;

/// Sums are kept in these parts of a unit. Each term is small, so thousands cannot overflow.
constexpr float parts_per_unit = 16384;

constexpr float tiny = 1e-6F;
/// Added to the time left for a sidestep, so that one at the last moment is not violent.
constexpr float sidestep_lag_s = 0.5F;
/// Overlaps are undone with this much to spare, so that the next push does not bring them back.
constexpr float skin_m = 0.035F;
constexpr float yield_if_nearer = 0.25F;
constexpr float oncoming_speed_mps = 0.3F;

HWY_INLINE Float all(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Float load(const float* column, uint32_t row) {
    return hn::LoadU(Floats(), column + row);
}
HWY_INLINE Float dot(Float ax, Float ay, Float bx, Float by) {
    return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}
HWY_INLINE Whole rows_from(uint32_t row) { return hn::Iota(Wholes(), static_cast<int32_t>(row)); }

HWY_INLINE void add_where(Whole& sum, Mask mask, Float term) {
    sum = hn::Add(
        sum, hn::ConvertTo(Wholes(), hn::IfThenElseZero(mask, hn::Mul(term, all(parts_per_unit)))));
}

HWY_INLINE float total(Whole sum) {
    return static_cast<float>(hn::GetLane(hn::SumOfLanes(Wholes(), sum))) * (1 / parts_per_unit);
}

/// The rows of a run that hold another body on the same floor.
HWY_INLINE Mask others_at(const Neighbours& bodies, uint32_t row, uint32_t end) {
    const auto whole = [](uint32_t value) {
        return hn::Set(Wholes(), static_cast<int32_t>(value));
    };
    const auto same_zone =
        hn::Eq(hn::LoadU(Wholes(), bodies.zone + row), hn::Set(Wholes(), bodies.zone[bodies.self]));
    const auto in_run =
        hn::AndNot(hn::Eq(rows_from(row), whole(bodies.self)), hn::Lt(rows_from(row), whole(end)));
    const Float rise = hn::Abs(hn::Sub(load(bodies.z, row), all(bodies.z[bodies.self])));
    return hn::And(hn::RebindMask(Floats(), hn::And(same_zone, in_run)),
                   hn::Lt(rise, all(same_storey_m)));
}

/// Calls `visit(row, others, dx, dy)` for each vector of neighbours.
template <class Visit>
HWY_INLINE void for_neighbours(const Neighbours& bodies, const Visit& visit) {
    const auto lanes = static_cast<uint32_t>(hn::Lanes(Floats()));
    for (size_t run = 0; run < bodies.run_count; ++run) {
        const uint32_t end = bodies.runs[run].end;
        for (uint32_t row = bodies.runs[run].begin; row < end; row += lanes) {
            visit(row, others_at(bodies, row, end),
                  hn::Sub(load(bodies.x, row), all(bodies.x[bodies.self])),
                  hn::Sub(load(bodies.y, row), all(bodies.y[bodies.self])));
        }
    }
}

Foresight look_ahead(const Neighbours& bodies, const LookAhead& look) {
    Whole sidestep_x = hn::Zero(Wholes());
    Whole sidestep_y = sidestep_x;
    Whole oncoming = sidestep_x;
    Whole density = sidestep_x;
    const Float heading_x = all(look.heading_x);
    const Float heading_y = all(look.heading_y);
    for_neighbours(bodies, [&](uint32_t row, Mask others, Float dx, Float dy) HWY_ATTR {
        const Float ahead = dot(dx, dy, heading_x, heading_y);
        const Float left = dot(dy, hn::Neg(dx), heading_x, heading_y);
        const Float past_focus = hn::Sub(ahead, all(look.focus_m));
        const Float from_focus = dot(past_focus, left, past_focus, left);
        const Float weight =
            hn::Sub(all(1), hn::Mul(from_focus, all(1 / (look.focus_m * look.focus_m))));
        add_where(density, hn::And(others, hn::Gt(weight, all(0))), weight);

        const Float nearness =
            hn::Sub(all(1), hn::Mul(from_focus, all(1 / (look.field_m * look.field_m))));
        const Mask seen = hn::And(others, hn::And(hn::Gt(nearness, all(0)), hn::Gt(ahead, all(0))));
        const Float their_x = load(bodies.velocity_x, row);
        const Float their_y = load(bodies.velocity_y, row);
        const Mask comes =
            hn::Lt(dot(their_x, their_y, heading_x, heading_y), all(-oncoming_speed_mps));
        const Mask on_left = hn::Gt(left, all(-look.lane_bias_m));
        add_where(oncoming, hn::And(seen, comes),
                  hn::IfThenElse(on_left, nearness, hn::Neg(nearness)));

        // Where each will be, relative to us, at the moment of closest approach. Imagining them a
        // little further left settles a head-on meeting: both keep right.
        const Float closing_x = hn::Sub(all(look.heading_x * look.speed), their_x);
        const Float closing_y = hn::Sub(all(look.heading_y * look.speed), their_y);
        const Float time =
            hn::Div(dot(dx, dy, closing_x, closing_y),
                    hn::Add(dot(closing_x, closing_y, closing_x, closing_y), all(tiny)));
        const Float miss_x =
            hn::Sub(hn::Sub(dx, hn::Mul(closing_x, time)), all(look.heading_y * look.keep_right_m));
        const Float miss_y =
            hn::Add(hn::Sub(dy, hn::Mul(closing_y, time)), all(look.heading_x * look.keep_right_m));
        const Float miss = hn::Sqrt(hn::Add(dot(miss_x, miss_y, miss_x, miss_y), all(tiny)));
        const Float wanted =
            hn::Add(load(bodies.radius, row), all(bodies.radius[bodies.self] + look.clearance_m));
        const Mask soon = hn::And(hn::Gt(time, all(0)), hn::Lt(time, all(look.horizon_s)));
        const Mask threat = hn::And(seen, hn::And(soon, hn::Lt(miss, wanted)));
        const Float rate =
            hn::Div(hn::Sub(miss, wanted), hn::Mul(miss, hn::Add(time, all(sidestep_lag_s))));
        add_where(sidestep_x, threat, hn::Mul(miss_x, rate));
        add_where(sidestep_y, threat, hn::Mul(miss_y, rate));
    });
    constexpr float half_pi = 1.5707964F; // The weights over a disc of radius 1 add up to this.
    return {total(sidestep_x), total(sidestep_y), total(oncoming),
            total(density) / (half_pi * look.focus_m * look.focus_m)};
}

Contact find_contact(const Neighbours& bodies) {
    Whole push_x = hn::Zero(Wholes());
    Whole push_y = push_x;
    bool is_close = false;
    for_neighbours(bodies, [&](uint32_t row, Mask others, Float dx, Float dy) HWY_ATTR {
        const Float touching =
            hn::Add(load(bodies.radius, row), all(bodies.radius[bodies.self] + skin_m));
        const Float close = hn::Add(touching, all(close_margin_m));
        const Float apart_squared = dot(dx, dy, dx, dy);
        if (hn::AllFalse(Floats(), hn::And(others, hn::Lt(apart_squared, hn::Mul(close, close))))) {
            return;
        }
        is_close = true;
        // Two on the very same spot part along a line that their rows give them.
        const Mask stacked = hn::Lt(apart_squared, all(tiny));
        const Whole self = hn::Set(Wholes(), static_cast<int32_t>(bodies.self));
        const Whole low_bits = hn::Set(Wholes(), 3);
        const Whole twist = hn::Sub(hn::And(rows_from(row), low_bits), hn::And(self, low_bits));
        dx = hn::IfThenElse(stacked, hn::ConvertTo(Floats(), hn::Sub(rows_from(row), self)), dx);
        dy = hn::IfThenElse(stacked, hn::ConvertTo(Floats(), twist), dy);
        const Float span = hn::Sqrt(dot(dx, dy, dx, dy));
        const Float overlap = hn::Sub(touching, hn::IfThenZeroElse(stacked, span));

        const Float mine = all(bodies.metres_left[bodies.self]);
        const Float theirs = load(bodies.metres_left, row);
        const Float unless_nearer =
            hn::IfThenElse(hn::Gt(mine, theirs), all(1 - yield_if_nearer), all(0.5F));
        const Float by_goal =
            hn::IfThenElse(hn::Lt(mine, theirs), all(yield_if_nearer), unless_nearer);
        const Float share = hn::IfThenElse(hn::Eq(theirs, all(never_yields)), all(1), by_goal);
        const Float rate = hn::Neg(hn::Div(hn::Mul(overlap, share), hn::Add(span, all(tiny))));
        const Mask overlaps = hn::And(others, hn::Gt(overlap, all(0)));
        add_where(push_x, overlaps, hn::Mul(dx, rate));
        add_where(push_y, overlaps, hn::Mul(dy, rate));
    });
    return is_close ? Contact{total(push_x), total(push_y), true} : Contact{0, 0, false};
}

} // namespace

const CrowdKernels THORP_KERNELS{THORP_KERNELS_NAME, look_ahead, find_contact};

} // namespace thorp
HWY_AFTER_NAMESPACE();
