#include "sim/nav/carve.hpp"

#include "base/sorted.hpp"

#include <array>
#include <optional>
#include <tuple>

namespace thorp {
namespace {

// Winding numbers are counted per channel. Each paint has a channel of its own after these.
constexpr uint32_t frame_channel = 0;
constexpr uint32_t floor_channel = 1;
constexpr uint32_t cut_channel = 2;
constexpr uint32_t first_paint_channel = 3;

constexpr double thinnest_units = 0.5;
constexpr double parallel_slopes = 1.0 / 16384; // A unit over the width of a chunk.

/// An edge that is not vertical, from left to right.
struct Edge {
    int32_t left = 0;
    int32_t right = 0;
    double left_y = 0;
    double slope = 0;
    uint32_t channel = 0;
    int32_t winding = 0; ///< The change on crossing it upwards.

    [[nodiscard]] double y_at(double x) const { return left_y + slope * (x - left); }
};

/// The lower or the upper boundary of a piece that is still growing to the right.
struct Chain {
    Outline points;
    double slope = 0;
};

struct Growing {
    std::array<Chain, 2> chains; // Lower, upper.
    uint8_t area = 0;
};

/// One side of a trapezoid, the lower or the upper.
struct Span {
    Point left;
    Point right;
    double slope = 0;
};

class Sweep {
public:
    Sweep(Point low, Point high) : low_(low), high_(high), areas_(first_paint_channel) {
        edges_.push_back({low.x, high.x, static_cast<double>(low.y), 0, frame_channel, 1});
        edges_.push_back({low.x, high.x, static_cast<double>(high.y), 0, frame_channel, -1});
    }

    void add(const Stencil& stencil) {
        uint32_t channel = stencil.role == Stencil::Role::floor ? floor_channel : cut_channel;
        if (stencil.role == Stencil::Role::paint) {
            channel = count_of(areas_);
            areas_.push_back(stencil.area);
        }
        Point previous = stencil.loop.back();
        for (const Point point : stencil.loop) {
            add_edge(std::exchange(previous, point), point, channel);
        }
    }

    Vector<Cutting> run() {
        const Vector<int32_t> stops = find_stops();
        for (size_t stop = 1; stop < stops.size(); ++stop) {
            sweep_slab(stops[stop - 1], stops[stop]);
            finish_ungrown();
        }
        finish_ungrown();
        return std::move(cuttings_);
    }

private:
    void add_edge(Point from, Point to, uint32_t channel) {
        const auto [left, right] = std::minmax(from, to);
        if (left.x == right.x || right.x <= low_.x || left.x >= high_.x ||
            std::min(left.y, right.y) > high_.y) {
            return;
        }
        // An edge wholly below only adds to the winding, so its course does not matter.
        const bool below = std::max(left.y, right.y) < low_.y;
        const double slope = static_cast<double>(right.y - left.y) / (right.x - left.x);
        edges_.push_back({left.x, right.x, below ? low_.y - 1.0 : left.y, below ? 0 : slope,
                          channel, from.x < to.x ? 1 : -1});
    }

    [[nodiscard]] Vector<int32_t> find_stops() const {
        Vector<int32_t> stops;
        for (size_t first = 0; first < edges_.size(); ++first) {
            const Edge& a = edges_[first];
            stops.push_back(std::max(a.left, low_.x));
            stops.push_back(std::min(a.right, high_.x));
            for (const Edge& b : std::span(edges_).first(first)) {
                const double left = std::max({a.left, b.left, low_.x});
                const double right = std::min({a.right, b.right, high_.x});
                const double gap_left = a.y_at(left) - b.y_at(left);
                const double gap_right = a.y_at(right) - b.y_at(right);
                if (left < right && gap_left * gap_right < 0) {
                    stops.push_back(
                        nearest_whole(left + (right - left) * gap_left / (gap_left - gap_right)));
                }
            }
        }
        sort_and_thin(stops);
        return stops;
    }

    void sweep_slab(int32_t left, int32_t right) {
        order_.clear();
        for (uint32_t index = 0; index < edges_.size(); ++index) {
            if (edges_[index].left <= left && edges_[index].right >= right) {
                order_.emplace_back(edges_[index].y_at((left + right) / 2.0), index);
            }
        }
        std::sort(order_.begin(), order_.end());
        windings_.assign(areas_.size(), 0);
        std::optional<uint8_t> area;
        const Edge* bottom = nullptr;
        for (size_t at = 0; at < order_.size(); ++at) {
            const Edge& edge = edges_[order_[at].second];
            windings_[edge.channel] += edge.winding;
            if (at + 1 < order_.size() &&
                order_[at + 1].first - order_[at].first < thinnest_units) {
                continue;
            }
            if (const std::optional<uint8_t> above = area_here(); above != area) {
                if (area) {
                    add_trapezoid(trapezoid(*bottom, edge, left, right), *area);
                }
                area = above;
                bottom = &edge;
            }
        }
    }

    [[nodiscard]] std::optional<uint8_t> area_here() const {
        if (windings_[frame_channel] <= 0 || windings_[floor_channel] <= 0 ||
            windings_[cut_channel] > 0) {
            return std::nullopt;
        }
        for (size_t channel = areas_.size(); channel-- > first_paint_channel;) {
            if (windings_[channel] > 0) {
                return areas_[channel];
            }
        }
        return uint8_t{0};
    }

    [[nodiscard]] std::array<Span, 2> trapezoid(const Edge& bottom, const Edge& top, int32_t left,
                                                int32_t right) const {
        const auto ends_at = [&](int32_t x) {
            const auto on = [&](const Edge& edge) {
                return Point{x, nearest_whole(std::clamp<double>(edge.y_at(x), low_.y, high_.y))};
            };
            // A crossing was rounded to this x. Meeting on the flatter edge moves the steeper one
            // by under a unit sideways; the other way round could move the flatter one far.
            const Point tip = on(std::abs(bottom.slope) < std::abs(top.slope) ? bottom : top);
            return on(bottom).y > on(top).y ? std::pair(tip, tip) : std::pair(on(bottom), on(top));
        };
        const auto [low_left, high_left] = ends_at(left);
        const auto [low_right, high_right] = ends_at(right);
        return {Span{low_left, low_right, bottom.slope}, Span{high_left, high_right, top.slope}};
    }

    /// `inwards` is 1 for a lower chain, which may bend only upwards, and -1 for an upper one.
    static bool continues(const Chain& chain, const Span& span, double inwards) {
        const double rounding = 1 + std::max(std::abs(chain.slope), std::abs(span.slope)) / 2;
        return std::abs(chain.points.back().y - span.left.y) <= rounding &&
               (span.slope - chain.slope) * inwards >= -parallel_slopes;
    }

    static void extend(Chain& chain, const Span& span) {
        if (std::abs(span.slope - chain.slope) <= parallel_slopes) {
            chain.points.pop_back();
        } else if (std::abs(span.slope) < std::abs(chain.slope)) {
            chain.points.back() = span.left;
        }
        chain.points.push_back(span.right);
        chain.slope = span.slope;
    }

    void add_trapezoid(const std::array<Span, 2>& spans, uint8_t area) {
        const auto before =
            std::find_if(ungrown_.begin(), ungrown_.end(), [&](const Growing& piece) {
                const bool overlaps = piece.chains[0].points.back().y < spans[1].left.y &&
                                      piece.chains[1].points.back().y > spans[0].left.y;
                return piece.area == area && overlaps && continues(piece.chains[0], spans[0], 1) &&
                       continues(piece.chains[1], spans[1], -1);
            });
        if (before == ungrown_.end()) {
            grown_.push_back({{Chain{{spans[0].left, spans[0].right}, spans[0].slope},
                               Chain{{spans[1].left, spans[1].right}, spans[1].slope}},
                              area});
            return;
        }
        extend(before->chains[0], spans[0]);
        extend(before->chains[1], spans[1]);
        grown_.push_back(std::move(*before));
        ungrown_.erase(before);
    }

    void finish_ungrown() {
        for (Growing& piece : ungrown_) {
            Outline& points = piece.chains[0].points;
            points.insert(points.end(), piece.chains[1].points.begin(),
                          piece.chains[1].points.end());
            if (Outline hull = convex_hull(std::move(points)); !hull.empty()) {
                cuttings_.push_back({std::move(hull), piece.area});
            }
        }
        ungrown_.clear();
        ungrown_.swap(grown_);
    }

    Point low_;
    Point high_;
    Vector<Edge> edges_;
    Vector<uint8_t> areas_; // By channel.
    Vector<int32_t> windings_;
    Vector<std::pair<double, uint32_t>> order_;
    Vector<Growing> ungrown_; // Pieces that end at this slab's left.
    Vector<Growing> grown_;   // Pieces that reach its right.
    Vector<Cutting> cuttings_;
};

} // namespace

Vector<Cutting> carve(Point low, Point high, std::span<const Stencil> stencils) {
    Sweep sweep(low, high);
    for (const Stencil& stencil : stencils) {
        sweep.add(stencil);
    }
    return sweep.run();
}

} // namespace thorp
