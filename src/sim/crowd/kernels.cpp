#include "sim/crowd/kernels.hpp"

#include <hwy/highway.h>

#include <numbers>

#ifndef THORP_KERNELS
#define THORP_KERNELS baseline_kernels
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

/// The rows from `row` up to `end` that hold another body on the same floor as `self`.
HWY_INLINE Mask others_at(const SortedBodies& bodies, uint32_t self, uint32_t row, uint32_t end) {
    const auto whole = [](uint32_t value) {
        return hn::Set(Wholes(), static_cast<int32_t>(value));
    };
    const auto same_zone =
        hn::Eq(hn::LoadU(Wholes(), bodies.zone + row), hn::Set(Wholes(), bodies.zone[self]));
    const auto in_run =
        hn::AndNot(hn::Eq(rows_from(row), whole(self)), hn::Lt(rows_from(row), whole(end)));
    const Float rise = hn::Abs(hn::Sub(load(bodies.z, row), all(bodies.z[self])));
    return hn::And(hn::RebindMask(Floats(), hn::And(same_zone, in_run)),
                   hn::Lt(rise, all(same_storey_m)));
}

/// Calls `visit(row, others, dx, dy)` for each vector of a run. An empty run gets one call too:
/// that costs less than a branch which cannot be predicted.
template <class Visit>
HWY_INLINE void for_run(const SortedBodies& bodies, uint32_t self, RowRun run, const Visit& visit) {
    uint32_t row = run.begin;
    do {
        visit(row, others_at(bodies, self, row, run.end),
              hn::Sub(load(bodies.x, row), all(bodies.x[self])),
              hn::Sub(load(bodies.y, row), all(bodies.y[self])));
        row += static_cast<uint32_t>(hn::Lanes(Floats()));
    } while (row < run.end);
}

template <class Visit>
HWY_INLINE void for_neighbours(const SortedBodies& bodies, const Neighbours& near,
                               const Visit& visit) {
    for (size_t run = 0; run < near.run_count; ++run) {
        for_run(bodies, near.self, near.runs[run], visit);
    }
}

HWY_INLINE SeenAhead look_ahead_of_one(const SortedBodies& bodies, const Neighbours& near,
                                       const LookAhead& look) {
    Whole sidestep_x = hn::Zero(Wholes());
    Whole sidestep_y = sidestep_x;
    Whole oncoming = sidestep_x;
    Whole density = sidestep_x;

    const Float heading_x = all(look.heading_x);
    const Float heading_y = all(look.heading_y);
    for_neighbours(bodies, near, [&](uint32_t row, Mask others, Float dx, Float dy) HWY_ATTR {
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
            hn::Add(load(bodies.radius, row), all(bodies.radius[near.self] + look.clearance_m));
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

void look_ahead(const SortedBodies& bodies, const Neighbours* near, const LookAhead* looks,
                uint32_t count, SeenAhead* seen) {
    for (uint32_t index = 0; index < count; ++index) {
        seen[index] = look_ahead_of_one(bodies, near[index], looks[index]);
    }
}

/// A bit for each lane.
template <class Tag> HWY_INLINE uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    uint8_t bytes[sizeof(uint64_t)] = {}; // NOLINT(*-avoid-c-arrays): std::array is inline.
    hn::StoreMaskBits(tag, mask, bytes);
    return bytes[0] | uint32_t{bytes[1]} << 8U;
}

HWY_INLINE uint32_t lowest_bit_of(uint32_t bits) {
    return static_cast<uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero32(bits));
}

/// Lists pairs, a row and a line of cells at a time.
struct PairFinder {
    const SortedBodies bodies;
    const PairSearch search;
    RowPair* next;
    RowPair* const end;

    /// Hardly any are so close and on another floor, so that is left until one is found.
    HWY_INLINE void look_in(uint32_t self, RowRun run) {
        const Float x = all(bodies.x[self]);
        const Float y = all(bodies.y[self]);
        const Float reach = all(bodies.radius[self] + search.gap_m);
        uint32_t room = max_pairs_per_row;
        uint32_t row = run.begin;
        do {
            const Float dx = hn::Sub(load(bodies.x, row), x);
            const Float dy = hn::Sub(load(bodies.y, row), y);
            const Float close = hn::Add(load(bodies.radius, row), reach);
            const Mask in_run = hn::FirstN(Floats(), run.end - row);
            for (uint32_t found = bits_of(
                     Floats(), hn::And(in_run, hn::Lt(dot(dx, dy, dx, dy), hn::Mul(close, close))));
                 found != 0 && room > 0 && next != end; found &= found - 1) {
                const uint32_t other = row + lowest_bit_of(found);
                const float rise = bodies.z[other] - bodies.z[self];
                if (bodies.zone[other] == bodies.zone[self] && rise < same_storey_m &&
                    -rise < same_storey_m) {
                    *next++ = {self, other};
                    --room;
                }
            }
            row += static_cast<uint32_t>(hn::Lanes(Floats()));
        } while (row < run.end);
    }

    /// In its own line, a row looks only onwards.
    HWY_INLINE void look_along(uint32_t self, uint32_t lines_on) {
        const uint32_t column_mask = bodies.columns - 1;
        const uint32_t cell = bodies.cell[self];
        const uint32_t* line = bodies.first_row + ((cell + lines_on * bodies.columns) &
                                                   bodies.columns * (bodies.lines - 1));
        const uint32_t first_column =
            (cell - (lines_on > 0 ? search.column_reach : 0)) & column_mask;
        const uint32_t last_column = (cell + search.column_reach) & column_mask;
        uint32_t first_row = lines_on > 0 ? line[first_column] : self + 1;
        if (HWY_UNLIKELY(first_column > last_column)) {
            look_in(self, {first_row, line[bodies.columns]});
            first_row = line[0];
        }
        look_in(self, {first_row, line[last_column + 1]});
    }
};

uint32_t find_pairs(const SortedBodies& bodies, const PairSearch& search, RowPair* pairs) {
    const RowRun rows = search.rows;
    PairFinder finder{bodies, search, pairs,
                      pairs + size_t{rows.end - rows.begin} * max_pairs_per_row};
    for (uint32_t self = rows.begin; self < rows.end; ++self) {
        finder.look_along(self, 0);
    }
    // Most are too far from the next line. They are sifted first, which takes no branch.
    uint32_t reaching[max_rows_per_call + 1]; // NOLINT(*-avoid-c-arrays): std::array is inline.
    for (uint32_t lines_on = 1; lines_on <= search.line_reach; ++lines_on) {
        const float reach_m = search.reach_m - static_cast<float>(lines_on - 1) * grid_line_m;
        uint32_t count = 0;
        for (uint32_t row = rows.begin; row < rows.end;
             row += static_cast<uint32_t>(hn::Lanes(Floats()))) {
            const Float lines =
                hn::Mul(hn::Add(load(bodies.y, row), all(grid_shift_m)), all(1 / grid_line_m));
            const Float into_line =
                hn::Sub(lines, hn::ConvertTo(Floats(), hn::ConvertTo(Wholes(), lines)));
            const uint32_t reaches =
                bits_of(Floats(), hn::And(hn::FirstN(Floats(), rows.end - row),
                                          hn::Ge(into_line, all(1 - reach_m / grid_line_m))));
            for (uint32_t lane = 0; lane < hn::Lanes(Floats()); ++lane) {
                reaching[count] = row + lane;
                count += reaches >> lane & 1U;
            }
        }
        for (uint32_t index = 0; index < count; ++index) {
            finder.look_along(reaching[index], lines_on);
        }
    }
    return static_cast<uint32_t>(finder.next - pairs);
}

/// Calls `visit(tag, row)` with whole vectors, and then singly, for columns that have no padding.
template <class Visit> HWY_INLINE void for_rows(uint32_t count, const Visit& visit) {
    const size_t lanes = hn::Lanes(Floats());
    size_t row = 0;
    for (; row + lanes <= count; row += lanes) {
        visit(Floats(), row);
    }
    for (; row < count; ++row) {
        visit(hn::CappedTag<float, 1>(), row);
    }
}

template <class Tag> HWY_INLINE void turn_heads(Tag tag, const Gliding& gliding, size_t row) {
    hn::Vec<Tag> turn;
    hn::Vec<Tag> wanted;
    hn::LoadInterleaved2(tag, gliding.head + 2 * row, turn, wanted);
    const auto left = hn::Sub(wanted, turn);
    const auto eased = hn::Add(turn, hn::Mul(left, hn::Set(tag, gliding.head_share)));
    hn::StoreInterleaved2(
        hn::IfThenElse(hn::Gt(hn::Abs(left), hn::Set(tag, gliding.settled_radians)), eased, wanted),
        wanted, tag, gliding.head + 2 * row);
}

/// Those that move themselves, are not wide, and have a leeway in the polygon that they are in.
template <class Tag>
HWY_INLINE hn::Mask<Tag> may_glide(Tag tag, const Gliding& gliding, size_t row) {
    const hn::RebindToUnsigned<Tag> wholes;
    const hn::Rebind<uint8_t, Tag> bytes;
    const auto moved = hn::PromoteTo(wholes, hn::Or(hn::LoadU(bytes, gliding.mover + row),
                                                    hn::LoadU(bytes, gliding.is_driven + row)));
    const auto strayed = hn::Xor(hn::LoadU(wholes, gliding.polygon + row),
                                 hn::LoadU(wholes, gliding.leeway_polygon + row));
    return hn::And(
        hn::RebindMask(tag, hn::Eq(hn::Or(moved, strayed), hn::Zero(wholes))),
        hn::Le(hn::LoadU(tag, gliding.radius + row), hn::Set(tag, gliding.usual_radius_m)));
}

/// The same bits as `Crowd::advance` gives.
uint32_t glide(const Gliding& gliding, uint32_t* rest) {
    uint32_t count = 0;
    for_rows(gliding.count, [&](auto tag, size_t row) HWY_ATTR {
        struct Pair {
            hn::Vec<decltype(tag)> x;
            hn::Vec<decltype(tag)> y;
        };
        const auto load_pair = [&](const float* column) HWY_ATTR {
            Pair pair;
            hn::LoadInterleaved2(tag, column + 2 * row, pair.x, pair.y);
            return pair;
        };
        const auto towards = [&](Pair from, Pair by, float share) HWY_ATTR {
            return Pair{hn::Add(from.x, hn::Mul(by.x, hn::Set(tag, share))),
                        hn::Add(from.y, hn::Mul(by.y, hn::Set(tag, share)))};
        };
        const auto less = [](Pair from, Pair by) HWY_ATTR {
            return Pair{hn::Sub(from.x, by.x), hn::Sub(from.y, by.y)};
        };
        const auto is_within = [](Pair pair, auto size) HWY_ATTR {
            return hn::Lt(hn::Add(hn::Mul(pair.x, pair.x), hn::Mul(pair.y, pair.y)),
                          hn::Mul(size, size));
        };
        const auto store_where = [&](auto mask, Pair pair, Pair otherwise, float* column) HWY_ATTR {
            hn::StoreInterleaved2(hn::IfThenElse(mask, pair.x, otherwise.x),
                                  hn::IfThenElse(mask, pair.y, otherwise.y), tag, column + 2 * row);
        };

        const Pair at = load_pair(gliding.at);
        const Pair before = load_pair(gliding.velocity);
        const Pair velocity =
            towards(before, less(load_pair(gliding.wanted), before), gliding.velocity_share);
        const Pair to = towards(at, velocity, gliding.seconds);
        const auto stops = is_within(velocity, hn::Set(tag, gliding.slowest_mps));
        const auto has_room = is_within(less(to, load_pair(gliding.leeway_centre)),
                                        hn::LoadU(tag, gliding.leeway_m + row));
        const auto glides = hn::And(may_glide(tag, gliding, row), hn::Or(stops, has_room));
        store_where(hn::AndNot(stops, glides), to, at, gliding.at);
        store_where(glides,
                    {hn::IfThenZeroElse(stops, velocity.x), hn::IfThenZeroElse(stops, velocity.y)},
                    before, gliding.velocity);
        turn_heads(tag, gliding, row);
        for (uint32_t left = bits_of(tag, hn::Not(glides)); left != 0; left &= left - 1) {
            rest[count++] = static_cast<uint32_t>(row) + lowest_bit_of(left);
        }
    });
    return count;
}

void turn(const Turning& turning) {
    for_rows(turning.count, [&](auto tag, size_t row) HWY_ATTR {
        using Tag = decltype(tag);
        hn::Vec<Tag> x;
        hn::Vec<Tag> y;
        hn::Vec<Tag> wanted_x;
        hn::Vec<Tag> wanted_y;
        hn::LoadInterleaved2(tag, turning.facing + 2 * row, x, y);
        hn::LoadInterleaved2(tag, turning.wanted + 2 * row, wanted_x, wanted_y);
        const auto sine = hn::Sub(hn::Mul(x, wanted_y), hn::Mul(y, wanted_x));
        const auto cosine = hn::Add(hn::Mul(x, wanted_x), hn::Mul(y, wanted_y));
        const auto by = hn::Mul(hn::IfThenElse(hn::Ge(cosine, hn::Zero(tag)), sine,
                                               hn::CopySign(hn::Set(tag, 1), sine)),
                                hn::Set(tag, turning.share));
        const auto new_x = hn::Sub(x, hn::Mul(y, by));
        const auto new_y = hn::Add(y, hn::Mul(x, by));
        const auto size = hn::Sqrt(hn::Add(hn::Mul(new_x, new_x), hn::Mul(new_y, new_y)));
        const hn::RebindToSigned<Tag> wholes;
        const auto exempt =
            hn::PromoteTo(wholes, hn::LoadU(hn::Rebind<uint8_t, Tag>(), turning.is_exempt + row));
        const auto turns = hn::And(hn::RebindMask(tag, hn::Eq(exempt, hn::Zero(wholes))),
                                   hn::Gt(size, hn::Set(tag, tiny)));
        const auto divisor = hn::Max(size, hn::Set(tag, tiny));
        hn::StoreInterleaved2(hn::IfThenElse(turns, hn::Div(new_x, divisor), x),
                              hn::IfThenElse(turns, hn::Div(new_y, divisor), y), tag,
                              turning.facing + 2 * row);
    });
}

void find_angles(const float* directions, float* angles, uint32_t count) {
    constexpr float half_turn = std::numbers::pi_v<float>;
    constexpr float tangent_of_sixteenth = std::numbers::sqrt2_v<float> - 1;
    for_rows(count, [&](auto tag, size_t row) HWY_ATTR {
        const auto each = [&](float value) HWY_ATTR { return hn::Set(tag, value); };
        auto x = each(0);
        auto y = each(0);
        hn::LoadInterleaved2(tag, directions + 2 * row, x, y);
        const auto small = hn::Min(hn::Abs(x), hn::Abs(y));
        const auto large = hn::Max(hn::Abs(x), hn::Abs(y));
        const auto folded = hn::Gt(small, hn::Mul(large, each(tangent_of_sixteenth)));
        const auto divisor = hn::IfThenElse(hn::Eq(large, each(0)), each(1), large);
        const auto t = hn::Div(hn::IfThenElse(folded, hn::Sub(small, large), small),
                               hn::IfThenElse(folded, hn::Add(small, large), divisor));
        const auto s = hn::Mul(t, t);
        auto series = hn::Sub(each(1.0F / 7), hn::Mul(s, each(1.0F / 9)));
        series = hn::Sub(each(1.0F / 5), hn::Mul(s, series));
        series = hn::Sub(each(1.0F / 3), hn::Mul(s, series));
        auto angle = hn::Mul(t, hn::Sub(each(1), hn::Mul(s, series)));
        angle = hn::IfThenElse(folded, hn::Add(angle, each(half_turn / 4)), angle);
        angle = hn::IfThenElse(hn::Gt(hn::Abs(y), hn::Abs(x)), hn::Sub(each(half_turn / 2), angle),
                               angle);
        angle = hn::IfThenElse(hn::Lt(x, each(0)), hn::Sub(each(half_turn), angle), angle);
        hn::StoreU(hn::IfThenElse(hn::Lt(y, each(0)), hn::Neg(angle), angle), tag, angles + row);
    });
}

} // namespace

const CrowdKernels THORP_KERNELS{glide, look_ahead, find_pairs, turn, find_angles};

} // namespace thorp
HWY_AFTER_NAMESPACE();
