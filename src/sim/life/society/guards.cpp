#include "sim/life/society/guards.hpp"

namespace thorp {

Vector<String> Guards::names_in(const Rules& rules) {
    Vector<String> names;
    for (const IncidentRule& rule : rules.incident_kinds) {
        names.insert(names.end(), rule.report_to.begin(), rule.report_to.end());
    }
    sort_and_thin(names);
    return names;
}

void Guards::review() {
    constexpr size_t longest_list_kept = 1024;
    Vector<uint32_t>& changed = people_.restationed();
    for (const uint32_t slot : changed) {
        if (people_[slot].alive && keys_.is_named(slot, names_)) {
            insert_sorted(slots_, slot);
        } else if (const auto listed = std::lower_bound(slots_.begin(), slots_.end(), slot);
                   listed != slots_.end() && *listed == slot) {
            slots_.erase(listed);
        }
    }
    changed.clear();
    if (changed.capacity() > longest_list_kept) {
        changed.shrink_to_fit();
    }
}

uint32_t Guards::find_nearest(const Position& here, std::span<const String> names,
                              uint32_t except) {
    catch_up();
    const float reach_m = content_.rules.tuning.society.report_reach_m;
    std::pair nearest{reach_m, no_index};
    for (const uint32_t slot : slots_) {
        if (slot == except ||
            people_.whereabouts().is_surely_outside(slot, here.zone,
                                                    Box::around(here.at, reach_m + chunk_size_m)) ||
            !people_.is_awake(slot)) {
            continue;
        }
        const std::pair found{
            ground_.terrain().rough_distance(here, positions_.progress_of(slot, clock_.life_now())),
            slot};
        nearest = found < nearest && keys_.admits(slot, names) ? found : nearest;
    }
    return nearest.second;
}

} // namespace thorp
