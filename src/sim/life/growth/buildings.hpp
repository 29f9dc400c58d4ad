#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/control.hpp"
#include "sim/life/control/place_control.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/growth/welfare.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/digests.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// What becomes of the plots: buildings rise, are improved, stand empty and come down.
class Buildings {
public:
    Buildings(const Content& content, const Clock& clock, Ground& ground, Places& places,
              const Announcer& announcer, const Circumstances& circumstances, Economy& economy,
              PlaceControl& place_control, Estates& estates)
        : content_(content), clock_(clock), ground_(ground), places_(places), announcer_(announcer),
          circumstances_(circumstances), economy_(economy), place_control_(place_control),
          estates_(estates) {}

    /// Looks at a twenty-fourth of the plots. It calls `follow_ground` after each change of walls.
    void run_hour(int64_t hour, FunctionRef<void()> follow_ground);
    /// False unless the plot is empty, and `payer` has its cost.
    bool begin(uint32_t plot, Money& payer);
    /// How many more homes the town could use.
    [[nodiscard]] uint32_t homes_wanted(const Welfare& town) const;
    void list_empty_plots(Vector<Candidate>& plots) const;

    [[nodiscard]] Bytes take_digest(const Welfare& town) const;
    void handle(const Build& command, Ticket ticket);

private:
    [[nodiscard]] uint32_t plot_count() const { return count_of(content_.places); }
    [[nodiscard]] Money cost_of(uint32_t plot) const {
        return to_money(content_.rules.place_kinds[places_[plot].kind].cost_coins);
    }
    void review(uint32_t plot);
    void keep_up(uint32_t plot);
    void enter(uint32_t plot, Fabric::State state, std::string_view change, Ticket ticket = 0);
    void tell(uint32_t plot, std::string_view change, Ticket ticket = 0) const;

    const Content& content_;
    const Clock& clock_;
    Ground& ground_;
    Places& places_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Economy& economy_;
    PlaceControl& place_control_;
    Estates& estates_;
    const BuildingTuning& tuning_ = content_.rules.tuning.building;
};

} // namespace thorp
