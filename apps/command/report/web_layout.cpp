#include "command/report/web_layout.hpp"

#include <algorithm>
#include <numbers>

namespace app {
namespace {

using Disc = WebLayout::Disc;

/// More than this fill their disc, and fewer stand in a ring.
constexpr size_t most_in_ring = 8;
constexpr double disc_rim = 0.5;
constexpr double gap_between_discs = 0.5;
constexpr int settling_rounds = 200;
constexpr int most_parting_rounds = 200;
/// How hard the discs are drawn to the middle. It is less across, since a page is wide.
constexpr Spot pull_to_middle{0.24, 0.32};
constexpr double pull_of_friends = 0.9;

/// Spots one apart that fill a circle from its middle, as a sunflower's seeds do.
Spot sunflower_spot(size_t index) {
    constexpr double seed_turn = 2 * std::numbers::pi * (2 - std::numbers::phi);
    const auto number = static_cast<double>(index);
    return std::polar(0.62 * std::sqrt(number + 0.5), number * seed_turn);
}

double ring_radius(size_t count) {
    return count < 2 ? 0 : 0.5 / std::sin(std::numbers::pi / static_cast<double>(count));
}

std::vector<Disc> discs_of(const Census& census) {
    std::vector<Disc> discs;
    std::vector<bool> has_home(census.here_count);
    for (const std::vector<uint32_t>& household : census.households) {
        discs.push_back({household, true});
        for (const uint32_t member : household) {
            has_home[member] = true;
        }
    }
    for (uint32_t person = 0; person < census.here_count; ++person) {
        if (!has_home[person]) {
            discs.push_back({{person}, false});
        }
    }
    return discs;
}

/// The two discs of each friendship that joins two.
std::vector<Web::Tie> ties_between(std::span<const Disc> discs, const Census& census) {
    std::vector<uint32_t> disc_of(census.here_count, Townsperson::nobody);
    std::vector<Web::Tie> ties;
    for (uint32_t disc = 0; disc < discs.size(); ++disc) {
        for (const uint32_t member : discs[disc].members) {
            disc_of[member] = disc;
            for (const uint32_t other : census.friends.of(member)) {
                if (disc_of[other] < disc) {
                    ties.emplace_back(disc_of[other], disc);
                }
            }
        }
    }
    return ties;
}

/// The connected parts, the largest first. Each is in order of distance from its first.
std::vector<std::vector<uint32_t>> parts_of(const Web& web) {
    std::vector<std::vector<uint32_t>> parts;
    std::vector<bool> is_reached(web.size());
    for (uint32_t first = 0; first < web.size(); ++first) {
        if (is_reached[first]) {
            continue;
        }
        is_reached[first] = true;
        std::vector<uint32_t>& part = parts.emplace_back(1, first);
        for (size_t next = 0; next < part.size(); ++next) {
            for (const uint32_t other : web.of(part[next])) {
                if (!is_reached[other]) {
                    is_reached[other] = true;
                    part.push_back(other);
                }
            }
        }
    }
    std::sort(parts.begin(), parts.end(), [](const auto& one, const auto& other) {
        return one.size() != other.size() ? one.size() > other.size() : one[0] < other[0];
    });
    return parts;
}

std::vector<Disc> discs_shown(const Census& census, size_t room) {
    std::vector<Disc> all = discs_of(census);
    std::vector<Disc> shown;
    for (const std::vector<uint32_t>& part : parts_of(Web(all.size(), ties_between(all, census)))) {
        for (const uint32_t disc : part) {
            std::vector<uint32_t>& members = all[disc].members;
            if (room == 0) {
                return shown;
            }
            members.resize(std::min(members.size(), room)); // The last may not fit whole.
            room -= members.size();
            shown.push_back(std::move(all[disc]));
        }
    }
    return shown;
}

/// Moves each disc a step of at most `reach`: away from all others, and towards its friends.
void settle(std::span<Disc> discs, std::span<const double> radii, std::span<const Web::Tie> ties,
            double reach) {
    std::vector<Spot> forces(discs.size());
    for (size_t one = 0; one < discs.size(); ++one) {
        const Spot middle = discs[one].middle;
        forces[one] -=
            Spot(middle.real() * pull_to_middle.real(), middle.imag() * pull_to_middle.imag());
        for (size_t other = 0; other < one; ++other) {
            const Spot apart = middle - discs[other].middle;
            const Spot push = apart / std::max(0.01, std::norm(apart));
            forces[one] += push * radii[other] * radii[other];
            forces[other] -= push * radii[one] * radii[one];
        }
    }
    // Each is pulled alike, however many friends it has, or a sociable town would be one knot.
    std::vector<Spot> pulls(discs.size());
    std::vector<double> counts(discs.size());
    for (const auto& [one, other] : ties) {
        const Spot apart = discs[other].middle - discs[one].middle;
        pulls[one] += apart;
        pulls[other] -= apart;
        ++counts[one];
        ++counts[other];
    }
    for (size_t one = 0; one < discs.size(); ++one) {
        // One with no friends outside would drift far off, and make all the others small.
        const Spot pull = counts[one] > 0 ? pulls[one] / counts[one] : -discs[one].middle / 4.0;
        const Spot force = forces[one] + pull * pull_of_friends;
        discs[one].middle += force * std::min(0.5, reach / std::max(1e-9, std::abs(force)));
    }
}

/// Pushes apart those that are too close. False if none was near to overlapping.
bool part_discs(std::span<Disc> discs, std::span<const double> radii) {
    bool was_crowded = false;
    for (size_t one = 0; one < discs.size(); ++one) {
        for (size_t other = 0; other < one; ++other) {
            const Spot apart = discs[one].middle - discs[other].middle;
            const double wanted = radii[one] + radii[other];
            if (std::norm(apart) < wanted * wanted) {
                const double lack = wanted - std::abs(apart);
                const Spot push = std::polar(lack / 2, std::arg(apart));
                discs[one].middle += push;
                discs[other].middle -= push;
                was_crowded = was_crowded || lack > gap_between_discs / 2;
            }
        }
    }
    return was_crowded;
}

} // namespace

double WebLayout::Disc::radius() const {
    return disc_rim + (members.size() <= most_in_ring
                           ? ring_radius(members.size())
                           : std::abs(sunflower_spot(members.size() - 1)));
}

Spot WebLayout::Disc::spot_of_member(size_t index) const {
    const double turns = static_cast<double>(index) / static_cast<double>(members.size());
    return middle +
           (members.size() <= most_in_ring
                ? std::polar(ring_radius(members.size()), 2 * std::numbers::pi * (turns - 0.25))
                : sunflower_spot(index));
}

WebLayout lay_out_web(const Census& census, size_t most_people) {
    constexpr double spacing_at_first = 4;
    WebLayout layout{discs_shown(census, most_people), {}};
    std::vector<double> radii; // With half of the gap.
    for (Disc& disc : layout.discs) {
        disc.middle = sunflower_spot(radii.size()) * spacing_at_first;
        radii.push_back(disc.radius() + gap_between_discs / 2);
    }
    const std::vector<Web::Tie> ties = ties_between(layout.discs, census);
    const double longest_step = 1 + std::sqrt(static_cast<double>(radii.size()));
    for (int round = 0; round < settling_rounds; ++round) {
        const double warmth = 1 - static_cast<double>(round) / settling_rounds;
        settle(layout.discs, radii, ties, longest_step * warmth * warmth);
        if (round > settling_rounds / 2) { // Until then they may pass through each other.
            part_discs(layout.discs, radii);
        }
    }
    for (int round = 0; round < most_parting_rounds && part_discs(layout.discs, radii); ++round) {
    }
    for (size_t index = 0; index < radii.size(); ++index) {
        const Spot corner(radii[index], radii[index]);
        layout.extent.include(layout.discs[index].middle - corner);
        layout.extent.include(layout.discs[index].middle + corner);
    }
    return layout;
}

} // namespace app
