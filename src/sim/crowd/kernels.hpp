// The crowd's two inner loops, which look at a body's neighbours several at a time.
//
// kernels.cpp is compiled once for each instruction set. All give the same bits: each lane does
// only add, multiply, divide and square root, and the lanes' results are summed as whole numbers,
// so neither the width of a vector nor the order of the neighbours can show.
//
// This header must stay free of inline functions. One compiled for AVX2 could be the copy that the
// linker keeps.
#pragma once

#include <cstddef>
#include <cstdint>

namespace thorp {

/// The columns are padded by this many rows, so that a vector may be loaded at any row.
constexpr uint32_t kernel_padding = 16;

/// Bodies further apart in height than this are on different storeys.
constexpr float same_storey_m = 1.5F;

/// Rows from `begin` up to `end`.
struct RowRun {
    uint32_t begin;
    uint32_t end;
};

/// Bodies sorted by cell, and the rows to look at.
struct Neighbours {
    const float* x;
    const float* y;
    const float* z;
    const float* velocity_x;
    const float* velocity_y;
    const float* radius;
    const float* metres_left;
    const int32_t* zone;
    const RowRun* runs;
    size_t run_count;
    uint32_t self;
};

struct LookAhead {
    float heading_x; ///< A unit vector.
    float heading_y;
    float speed;
    float horizon_s;
    float focus_m; ///< Bodies count within `field_m` of the point this far ahead.
    float field_m;
    float clearance_m;
    float keep_right_m;
    float lane_bias_m; ///< Oncoming people this far to the right still count as being on the left.
};

struct Foresight {
    float sidestep_x; ///< The change of velocity that would clear everyone.
    float sidestep_y;
    float oncoming_left; ///< Oncoming people to the left, less those to the right, by nearness.
    float people_per_m2; ///< Within `focus_m` of the focus.
};

struct Contact {
    float push_x; ///< This body's share of undoing its overlaps.
    float push_y;
    bool is_close; ///< Near enough to someone that another's push could make them overlap.
};

/// As `metres_left`, for a body that only the game moves: others do all of the yielding.
constexpr float never_yields = -1;

/// How far beyond touching `Contact::is_close` reaches.
constexpr float close_margin_m = 0.12F;

struct CrowdKernels {
    const char* instruction_set;
    Foresight (*look_ahead)(const Neighbours& neighbours, const LookAhead& look);
    Contact (*find_contact)(const Neighbours& neighbours);
};

extern const CrowdKernels baseline_kernels;
#ifdef THORP_HAS_AVX2_KERNELS
extern const CrowdKernels avx2_kernels;
#endif

/// The quickest that this processor can run.
const CrowdKernels& best_kernels();

} // namespace thorp
