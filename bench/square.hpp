// The crowd benchmark's scenes, and what both sides must offer to run it.
#pragma once

#include <complex>
#include <memory>
#include <vector>

namespace bench {

using Point = std::complex<double>;

struct Walks {
    std::vector<Point> starts;
    std::vector<Point> goals;
};

struct Square : Walks {
    static constexpr double radius_m = 0.25;
    static constexpr double speed_mps = 1.3;

    double side_m = 0;
};

class CrowdSide {
public:
    CrowdSide() = default;
    virtual ~CrowdSide() = default;
    CrowdSide(const CrowdSide&) = delete;
    CrowdSide& operator=(const CrowdSide&) = delete;

    virtual void tick(int milliseconds) = 0;
    /// In the order of the starts.
    [[nodiscard]] virtual std::vector<Point> positions() = 0;
};

class DetourMesh;

/// The mesh must outlast it.
[[nodiscard]] std::unique_ptr<CrowdSide> make_detour_side(DetourMesh& mesh, const Walks& walks);

} // namespace bench
