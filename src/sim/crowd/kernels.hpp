// The crowd's inner loops, which take bodies several at a time.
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

// MinGW's g++ does not align its stack for AVX2.
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(__MINGW32__)
#define THORP_HAS_AVX_KERNELS
#endif

namespace thorp {

/// The columns are padded by this many rows, so that a vector may be loaded at any row.
constexpr uint32_t kernel_padding = 16;

/// Bodies further apart in height than this are on different storeys.
constexpr float same_storey_m = 1.5F;

/// The height of a line of the grid's cells.
constexpr float grid_line_m = 2;
/// Added to positions before they are put in cells. It lies beyond any zone, so that converting to
/// a whole number rounds down.
constexpr float grid_shift_m = 32768;

/// Rows from `begin` up to `end`.
struct RowRun {
    uint32_t begin;
    uint32_t end;
};

/// Bodies sorted by cell. Cells are numbered line by line, and wrap round both ways.
struct SortedBodies {
    const float* x;
    const float* y;
    const float* z;
    const float* velocity_x;
    const float* velocity_y;
    const float* radius;
    const int32_t* zone;

    const uint32_t* cell;
    const uint32_t* first_row; ///< By cell, and one more.
    uint32_t columns;          ///< A power of two, like `lines`.
    uint32_t lines;
};

/// The rows to look at for the body in row `self`.
struct Neighbours {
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

struct SeenAhead {
    float sidestep_x; ///< The change of velocity that would clear everyone.
    float sidestep_y;
    float oncoming_left; ///< Oncoming people to the left, less those to the right, by nearness.
    float people_per_m2; ///< Within `focus_m` of the focus.
};

struct RowPair {
    uint32_t first;
    uint32_t second;
};

/// The most rows that one call takes.
constexpr uint32_t max_rows_per_call = 512;

/// Pairs with less than `gap_m` between them, of which the first is among `rows`.
struct PairSearch {
    RowRun rows;
    float gap_m;
    uint32_t column_reach; ///< How many cells apart such a pair can be.
    uint32_t line_reach;
    float reach_m; ///< And how many metres, from centre to centre.
};

/// A row is the first of no more pairs than this in any one line, or on average. Only a heap of
/// bodies on one spot has more.
constexpr uint32_t max_pairs_per_row = 12;

/// Unit vectors, each as x and y, that go a share of the way round to others.
struct Turning {
    float* facing;
    const float* wanted;
    const uint8_t* is_exempt; ///< 0 or 1.
    uint32_t count;
    float share;
};

/// Columns of `Bodies`, from one row on. A pair of floats is a vector, or a head's turn and the one
/// that is wanted.
struct Gliding {
    float* at;
    float* velocity;
    const float* wanted;
    float* head;
    const float* leeway_centre;
    const float* leeway_m;
    const uint32_t* leeway_polygon;
    const uint32_t* polygon;
    const float* radius;
    const uint8_t* mover;
    const uint8_t* is_driven;
    uint32_t count;
    float seconds;
    float velocity_share;
    float slowest_mps;
    float head_share;
    float settled_radians;
    float usual_radius_m; ///< Wider bodies do not glide.
};

struct CrowdKernels {
    /// Turns every head, and moves the bodies that move themselves and keep to their leeway. Writes
    /// the
    /// rows of the rest, which it leaves as they were, and returns how many.
    uint32_t (*glide)(const Gliding& gliding, uint32_t* rest);
    void (*look_ahead)(const SortedBodies& bodies, const Neighbours* near, const LookAhead* looks,
                       uint32_t count, SeenAhead* seen);
    /// Writes each pair once, and returns how many. `pairs` has room for the most that can be.
    uint32_t (*find_pairs)(const SortedBodies& bodies, const PairSearch& search, RowPair* pairs);
    void (*turn)(const Turning& turning);
    /// The same bits as `angle_of`, for directions that are each x and y.
    void (*find_angles)(const float* directions, float* angles, uint32_t count);
};

extern const CrowdKernels baseline_kernels;
#ifdef THORP_HAS_AVX_KERNELS
extern const CrowdKernels avx2_kernels;
extern const CrowdKernels avx512_kernels;
#endif

/// The quickest that this processor can run.
const CrowdKernels& best_kernels();

} // namespace thorp
