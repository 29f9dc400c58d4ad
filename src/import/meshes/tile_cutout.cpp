#include "import/meshes/tile_cutout.hpp"

#include <algorithm>
#include <cmath>

namespace thorp::import {
namespace {

constexpr double same_spot_m = 0.001;
constexpr size_t most_pieces_in_a_pattern = 64;

/// Where each edge of a polygon crosses a line, and with `keeps_corners` the corners on its inner
/// side.
void cut_at(const std::vector<Vertex>& polygon, size_t axis, double line, double inward,
            bool keeps_corners, std::vector<Vertex>& kept) {
    kept.clear();
    for (size_t index = 0; index < polygon.size(); ++index) {
        const Vertex& from = polygon[index];
        const Vertex& to = polygon[(index + 1) % polygon.size()];
        const double from_depth = inward * (from[axis] - line);
        const double to_depth = inward * (to[axis] - line);
        if (keeps_corners && from_depth >= 0) {
            kept.push_back(from);
        }
        if ((from_depth >= 0) != (to_depth >= 0)) {
            const double share = from_depth / (from_depth - to_depth);
            kept.push_back({std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share),
                            std::lerp(from[2], to[2], share)});
        }
    }
}

} // namespace

double TileCutout::Piece::height_at(double x, double y) const {
    const Vertex& known = corners.front();
    return known[2] - (normal[0] * (x - known[0]) + normal[1] * (y - known[1])) / normal[2];
}

TileCutout::TileCutout(const Voxeliser& voxeliser, const SceneTile& tile, int margin_voxels)
    : scale_(voxeliser.scale()),
      origin_{tile.column * scale_.tile_m(), tile.row * scale_.tile_m(), 0},
      low_m_(-margin_voxels * scale_.voxel_m), high_m_(scale_.tile_m() - low_m_) {
    std::vector<Vertex> strip;
    for (const uint32_t index : tile.triangles) {
        const Triangle& triangle = voxeliser.scene().triangles[index];
        std::vector<Vertex> corners;
        for (const Vertex& corner : triangle) {
            corners.push_back({corner[0] - origin_[0], corner[1] - origin_[1], corner[2]});
        }
        for (size_t axis = 0; axis < 2; ++axis) {
            cut_at(corners, axis, low_m_, 1, true, strip);
            cut_at(strip, axis, high_m_, -1, true, corners);
        }
        if (!corners.empty()) {
            pieces_.push_back({std::move(corners), normal_of(triangle[0], triangle[1], triangle[2]),
                               voxeliser.bears(index)});
        }
    }
}

bool TileCutout::has_floor() const {
    return std::any_of(pieces_.begin(), pieces_.end(),
                       [](const Piece& piece) { return piece.bears; });
}

std::optional<FloorTriangle> TileCutout::plain_floor() const {
    const double side_m = scale_.tile_m();
    const Piece* top = nullptr;
    for (const Piece& piece : pieces_) {
        if (piece.bears && (top == nullptr || piece.height_at(side_m / 2, side_m / 2) >
                                                  top->height_at(side_m / 2, side_m / 2))) {
            top = &piece;
        }
    }
    // Recast sees a ledge where the ground rises by a step in two voxels.
    if (top == nullptr ||
        2 * scale_.voxel_m * std::hypot(top->normal[0], top->normal[1]) >
            (scale_.step_voxels - 1.0) * voxel_height_m * std::abs(top->normal[2])) {
        return std::nullopt;
    }
    std::vector<const Piece*> sheet;
    for (const Piece& piece : pieces_) {
        double highest_m = -HUGE_VAL;
        double lowest_m = HUGE_VAL;
        for (const auto& [x, y, z] : piece.corners) {
            highest_m = std::max(highest_m, z - top->height_at(x, y));
            lowest_m = std::min(lowest_m, z - top->height_at(x, y));
        }
        // What lies underneath, such as the bottom of a slab, matters only if one can stand on it.
        const bool may_be_cellar =
            piece.bears && -lowest_m >= (scale_.headroom_voxels - 1.0) * voxel_height_m;
        if (highest_m > voxel_height_m || may_be_cellar) {
            return std::nullopt;
        }
        if (piece.bears && -lowest_m <= voxel_height_m) {
            sheet.push_back(&piece);
        }
    }
    if (!is_covered_by(sheet)) {
        return std::nullopt;
    }
    FloorTriangle floor;
    for (const auto& [x, y] :
         {std::pair{0.0, 0.0}, {side_m, 0.0}, {side_m, side_m}, {0.0, side_m}}) {
        floor.corners.push_back({origin_[0] + x, origin_[1] + y, top->height_at(x, y)});
    }
    return floor;
}

/// Along the middle of each row of voxels: Recast too would fill a hole that lies between two.
bool TileCutout::is_covered_by(const std::vector<const Piece*>& sheet) const {
    const auto row_at = [&](double y) {
        return static_cast<size_t>(std::max(0L, std::lround((y - low_m_) / scale_.voxel_m)));
    };
    std::vector<std::vector<std::pair<double, double>>> rows(row_at(high_m_));
    std::vector<Vertex> ends;
    for (const Piece* piece : sheet) {
        const auto [south, north] =
            std::minmax_element(piece->corners.begin(), piece->corners.end(),
                                [](const Vertex& a, const Vertex& b) { return a[1] < b[1]; });
        const size_t first = std::max<size_t>(row_at((*south)[1]), 1) - 1;
        for (size_t row = first; row < std::min(row_at((*north)[1]) + 1, rows.size()); ++row) {
            cut_at(piece->corners, 1, low_m_ + (static_cast<double>(row) + 0.5) * scale_.voxel_m, 1,
                   false, ends);
            if (!ends.empty()) {
                rows[row].emplace_back(std::min(ends.front()[0], ends.back()[0]),
                                       std::max(ends.front()[0], ends.back()[0]));
            }
        }
    }
    for (std::vector<std::pair<double, double>>& row : rows) {
        std::sort(row.begin(), row.end());
        double reached_m = low_m_;
        for (const auto& [west, east] : row) {
            reached_m = west <= reached_m + same_spot_m ? std::max(reached_m, east) : reached_m;
        }
        if (reached_m + same_spot_m < high_m_) {
            return false;
        }
    }
    return true;
}

std::optional<TileCutout::Pattern> TileCutout::pattern() const {
    if (pieces_.size() > most_pieces_in_a_pattern) {
        return std::nullopt;
    }
    Pattern pattern;
    for (const Piece& piece : pieces_) {
        pattern.push_back(piece.bears ? std::ssize(piece.corners) : -std::ssize(piece.corners));
        for (const Vertex& corner : piece.corners) {
            for (const double metres : corner) {
                pattern.push_back(std::llround(metres / same_spot_m));
            }
        }
    }
    return pattern;
}

} // namespace thorp::import
