#pragma once

#include "sim/life/control/body_reports.hpp"
#include "sim/life/control/order_intake.hpp"
#include "sim/life/patch/patching.hpp"
#include "sim/life/speech/annals.hpp"
#include "sim/life/speech/talks.hpp"
#include "sim/life/step.hpp"
#include "sim/protocol/subsystem.hpp"

namespace thorp {

/// What people do. It owns life's tables and systems, and hands each system the tables that it
/// names.
///
/// Life does nothing of its own between grid lines, and dates everything by the next one. So it can
/// take a command or a report at once, with the same result as if that had waited.
class Life final : public Subsystem {
public:
    /// What the world lends it.
    struct Surroundings {
        const Content& content;
        const Clock& clock;
        Ground& ground;
        Places& places;
        Things& things;
        const BodyPositions& bodies;
        Jobs& jobs;
        EventSink& events;
    };

    explicit Life(const Surroundings& world) : world_(world) {}

    void populate(uint32_t count, uint64_t seed);
    /// For a new world, from the one before a patch, which is of no use afterwards.
    void take_over(Life& old, const Translation& translation);
    [[nodiscard]] Patching patching(const Translation& translation);

    /// Runs the grid line that the clock stands on. It calls `follow_ground` when walls have
    /// changed.
    void step(FunctionRef<void()> follow_ground) { step_.run(follow_ground); }
    void serve_routes() { step_.serve_routes(); }
    /// A grid line, at or after `from`, before which `step` would do nothing.
    [[nodiscard]] Time quiet_until(Time from) const {
        return std::max(from, step_.quiet_until(from));
    }
    /// For a zone that has woken. Whatever was taken on trust while it slept is put right.
    void catch_up_in(uint32_t zone);
    /// Moves someone who has no body between levels.
    void set_detail(uint32_t slot, Detail detail);

    // For the world, which carries life to bodies and back.
    [[nodiscard]] People& people() { return people_; }
    [[nodiscard]] Journeys& journeys() { return journeys_; }
    [[nodiscard]] Router& router() { return router_; }
    [[nodiscard]] CutOff& cut_off() { return cut_off_; }
    [[nodiscard]] Usage& usage() { return usage_; }
    [[nodiscard]] Control& control() { return control_; }
    [[nodiscard]] BodyReports& body_reports() { return body_reports_; }
    [[nodiscard]] Growth& growth() { return growth_; }

    // For questions.
    [[nodiscard]] const People& people() const { return people_; }
    [[nodiscard]] const Groups& groups() const { return groups_; }
    [[nodiscard]] const Circumstances& circumstances() const { return circumstances_; }
    [[nodiscard]] const Opinions& opinions() const { return opinions_; }
    [[nodiscard]] const Incidents& incidents() const { return incidents_; }
    [[nodiscard]] const Keys& keys() const { return keys_; }
    [[nodiscard]] const Chooser& chooser() const { return chooser_; }
    [[nodiscard]] const Positions& positions() const { return positions_; }
    [[nodiscard]] const SearchBudget& budget() const { return budget_; }
    [[nodiscard]] const Economy& economy() const { return economy_; }
    [[nodiscard]] const Livelihood& livelihood() const { return livelihood_; }
    [[nodiscard]] const Population& population() const { return population_; }
    [[nodiscard]] const Casting& casting() const { return casting_; }
    [[nodiscard]] const Gatherings& gatherings() const { return gatherings_; }
    [[nodiscard]] const Ledger& ledger() const { return ledger_; }
    [[nodiscard]] const Matcher& matcher() const { return matcher_; }
    [[nodiscard]] const Premises& premises() const { return premises_; }
    [[nodiscard]] const Attempts& attempts() const { return attempts_; }
    [[nodiscard]] const Stores& stores() const { return stores_; }
    [[nodiscard]] const Estates& estates() const { return estates_; }
    [[nodiscard]] const Shops& shops() const { return shops_; }
    [[nodiscard]] const Opportunities& opportunities() const { return opportunities_; }
    [[nodiscard]] const Chronicle& chronicle() const { return chronicle_; }
    [[nodiscard]] const Phrasebook& phrasebook() const { return phrasebook_; }
    [[nodiscard]] const Lines& lines() const { return lines_; }
    [[nodiscard]] const Acquaintance& acquaintance() const { return acquaintance_; }
    [[nodiscard]] const Replies& replies() const { return replies_; }
    [[nodiscard]] const Talks& talks() const { return talks_; }
    [[nodiscard]] const Annals& annals() const { return annals_; }
    [[nodiscard]] const Travels& travels() const { return travels_; }
    [[nodiscard]] PersonLimits limits() const;

    [[nodiscard]] std::string_view name() const override { return "life"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;
    void add_handlers(CommandTable& table) override;

private:
    Surroundings world_;

    People people_{world_.content, world_.clock, world_.ground.mesh().grid};
    Chronicle chronicle_{world_.content, world_.clock, people_};
    Announcer announcer_{world_.clock, world_.places, people_, chronicle_, world_.events};
    Circumstances circumstances_{world_.content, world_.clock};
    Groups groups_{people_};
    Opinions opinions_{world_.content, world_.clock, people_, announcer_};
    Incidents incidents_{world_.content};
    Encounters encounters_;
    Premises premises_{world_.content, world_.places};
    Attempts attempts_;
    Voices voices_{world_.content, world_.clock, people_};
    Glimpses glimpses_;
    Diary diary_{world_.content, world_.places, people_, announcer_};
    Transitions transitions_{world_.clock, world_.places, world_.things, people_, groups_};

    Matcher matcher_{world_.content, world_.clock, world_.places, people_,
                     circumstances_, opinions_,    incidents_,    premises_};
    Keys keys_{world_.content, world_.places, people_, matcher_};
    Testimony testimony_{world_.content, people_, opinions_, incidents_};
    Relatives relatives_{world_.content, people_, opinions_};
    Chooser chooser_{world_.content, world_.ground.terrain(), world_.places,
                     people_,        circumstances_,          matcher_};

    SearchBudget budget_{world_.content, world_.clock, people_};
    RouteQueue route_queue_{people_};
    Positions positions_{world_.clock, world_.ground, world_.places, world_.bodies, people_};
    Spots spots_{world_.ground, world_.places, people_};
    Journeys journeys_{world_.content, world_.clock, world_.ground, world_.bodies, people_,
                       transitions_,   route_queue_, positions_,    spots_};
    Router router_{world_.clock, world_.ground, world_.places, world_.jobs, people_,
                   groups_,      transitions_,  keys_,         budget_,     route_queue_,
                   positions_,   spots_,        journeys_};
    CutOff cut_off_{world_.clock, world_.ground, people_, keys_, budget_, positions_};

    Economy economy_{world_.content, circumstances_};
    Stores stores_{world_.content, world_.places, people_, premises_};
    Estates estates_{world_.content, world_.places, people_,  announcer_, circumstances_,
                     opinions_,      premises_,     economy_, stores_};
    Livelihood livelihood_{world_.content, world_.clock, world_.places, people_, announcer_,
                           circumstances_, opinions_,    economy_,      estates_};

    Upbringing upbringing_{world_.content, world_.clock, people_, opinions_};
    Population population_{world_.content, world_.clock, world_.ground, world_.places, people_,
                           opinions_,      economy_,     livelihood_,   upbringing_,   matcher_};

    Presence presence_{world_.content, world_.places, world_.things,
                       people_,        positions_,    population_};
    Pitches pitches_{world_.content, world_.ground, world_.places, people_,
                     groups_,        positions_,    spots_};
    Casting casting_{world_.content, world_.clock, world_.things, people_,
                     circumstances_, groups_,      pitches_};
    Company company_{world_.content, world_.clock, world_.ground, world_.places, people_,
                     circumstances_, groups_,      encounters_,   transitions_,  positions_,
                     spots_,         journeys_,    pitches_,      casting_};
    Usage usage_{world_.content, world_.clock, world_.ground, world_.places, world_.things,
                 people_,        announcer_,   groups_,       transitions_,  keys_,
                 budget_,        positions_,   journeys_};

    Shops shops_{world_.content, world_.places, people_, announcer_, circumstances_,
                 opinions_,      economy_,      stores_, estates_,   population_};
    Crafts crafts_{world_.content, world_.clock, people_, announcer_, circumstances_, transitions_,
                   matcher_,       journeys_,    stores_, shops_,     usage_};
    Temptations temptations_{world_.content, world_.clock, people_, circumstances_, matcher_};
    Gatherings gatherings_{world_.content, world_.clock,   world_.ground, world_.places, people_,
                           announcer_,     circumstances_, keys_,         economy_};
    Agenda agenda_{world_.content, world_.clock,   world_.ground, world_.places,
                   people_,        circumstances_, keys_,         budget_,
                   gatherings_,    matcher_,       positions_};
    Situations situations_{world_.content, world_.clock, people_, chooser_,
                           positions_,     livelihood_,  agenda_, world_.places};
    Prefetcher prefetcher_{world_.content, world_.places, people_, groups_};
    Routine routine_{world_.content, world_.clock, world_.places, people_,     announcer_,
                     diary_,         transitions_, chooser_,      positions_,  journeys_,
                     cut_off_,       livelihood_,  company_,      usage_,      agenda_,
                     situations_,    shops_,       crafts_,       temptations_};
    Departures departures_{world_.content, world_.places, people_, groups_,
                           opinions_,      router_,       company_};
    Minding minding_{world_.content, people_, population_};
    Decisions decisions_{world_.content, world_.clock, world_.jobs, people_,    groups_,
                         transitions_,   chooser_,     livelihood_, company_,   situations_,
                         minding_,       prefetcher_,  routine_,    departures_};

    Plans plans_{world_.content, world_.clock, people_, circumstances_, gatherings_, routine_};
    Orders orders_{world_.content, world_.clock, world_.ground, world_.things, people_, announcer_,
                   groups_,        encounters_,  diary_,        transitions_,  keys_,   budget_,
                   positions_,     journeys_,    company_,      routine_};
    OrderIntake order_intake_{world_.clock, world_.ground, world_.things, people_, announcer_,
                              groups_,      journeys_,     company_,      usage_,  orders_};
    Holds holds_{people_, announcer_, orders_};
    FactSetter fact_setter_{world_.content, world_.clock, world_.places, people_,
                            announcer_,     opinions_,    journeys_,     cut_off_,
                            livelihood_,    population_,  routine_};
    Control control_{world_.content, world_.clock, world_.ground,  world_.places, world_.things,
                     people_,        announcer_,   circumstances_, opinions_,     diary_,
                     transitions_,   route_queue_, positions_,     journeys_,     cut_off_,
                     livelihood_,    upbringing_,  population_,    pitches_,      company_,
                     usage_,         orders_,      fact_setter_,   estates_};
    PlaceControl place_control_{
        world_.content, world_.ground, world_.places, world_.things, people_,  groups_, journeys_,
        population_,    gatherings_,   routine_,      orders_,       control_, estates_};
    Arrivals arrivals_{world_.clock, people_,  groups_,     transitions_, journeys_, company_,
                       usage_,       routine_, departures_, orders_,      control_};
    BodyReports body_reports_{world_.content, people_,      announcer_, circumstances_, groups_,
                              opinions_,      transitions_, journeys_,  company_,       orders_,
                              arrivals_,      world_.clock, positions_, voices_,        glimpses_};

    Statuses statuses_{world_.content, world_.clock, people_,      announcer_, matcher_,
                       journeys_,      cut_off_,     temptations_, routine_,   orders_};
    PlaceStatuses place_statuses_{world_.content, world_.clock,   world_.places, people_,
                                  announcer_,     circumstances_, premises_,     matcher_,
                                  positions_,     routine_,       plans_};
    Offices offices_{world_.content, world_.clock, people_,  announcer_,  circumstances_,
                     opinions_,      matcher_,     cut_off_, population_, routine_};
    Witnesses witnesses_{world_.content, world_.clock, world_.ground, world_.places,
                         world_.things,  people_,      positions_};
    Guards guards_{world_.content, world_.clock, world_.ground, people_, keys_, positions_};
    Reactions reactions_{world_.content, world_.clock, world_.ground, people_,  announcer_,
                         circumstances_, opinions_,    keys_,         chooser_, positions_,
                         routine_,       orders_,      holds_,        guards_,  voices_};
    News news_{world_.content, world_.clock, world_.ground, people_,     announcer_,
               groups_,        opinions_,    incidents_,    encounters_, positions_,
               witnesses_,     reactions_,   attempts_,     matcher_,    testimony_};
    Friendships friendships_{world_.content, people_, announcer_, circumstances_, opinions_, news_};
    Meetings meetings_{world_.clock, people_,     circumstances_, groups_,  opinions_,
                       incidents_,   encounters_, prefetcher_,    news_,    friendships_,
                       testimony_,   positions_,  voices_,        glimpses_};

    Opportunities opportunities_{world_.content, people_,  circumstances_, opinions_,
                                 premises_,      matcher_, presence_,      gatherings_};
    Consequences consequences_{
        world_.content,  world_.clock, world_.places, people_,  circumstances_, opinions_,
        incidents_,      attempts_,    matcher_,      economy_, livelihood_,    stores_,
        estates_,        population_,  presence_,     plans_,   control_,       statuses_,
        place_statuses_, offices_,     news_};
    Courses courses_{world_.content, world_.clock,    world_.places, people_,
                     circumstances_, premises_,       matcher_,      presence_,
                     statuses_,      place_statuses_, consequences_};
    Deeds deeds_{world_.content, world_.clock, people_, announcer_,    attempts_,
                 matcher_,       presence_,    news_,   consequences_, voices_};
    Staging staging_{world_.ground, people_,  groups_, transitions_, positions_,
                     journeys_,     company_, usage_,  orders_};
    Acts acts_{world_.content, world_.clock,   world_.places, people_, attempts_, matcher_,
               presence_,      opportunities_, staging_,      deeds_,  voices_};
    Stirrings stirrings_{world_.clock, people_,       attempts_, crafts_,
                         temptations_, consequences_, courses_,  acts_};
    Phrasebook phrasebook_{world_.content, world_.clock, world_.places,
                           people_,        opinions_,    population_};
    Lines lines_{world_.content, world_.clock, people_,    circumstances_,
                 matcher_,       voices_,      phrasebook_};
    Acquaintance acquaintance_{world_.content, world_.clock, people_,   circumstances_,
                               opinions_,      incidents_,   glimpses_, presence_};
    Replies replies_{world_.content, world_.clock, world_.places, people_,    opinions_,
                     incidents_,     voices_,      matcher_,      testimony_, positions_,
                     economy_,       presence_,    acquaintance_};
    Talks talks_{world_.content, world_.clock, people_,    announcer_, incidents_,
                 voices_,        glimpses_,    testimony_, positions_, presence_,
                 orders_,        news_,        lines_,     replies_,   shops_};
    Annals annals_{world_.content, people_, announcer_, chronicle_, phrasebook_};

    Successions successions_{world_.content, world_.clock, people_, circumstances_,
                             opinions_,      matcher_,     offices_};
    Housing housing_{world_.content, world_.places, people_,  announcer_,
                     circumstances_, opinions_,     economy_, population_};
    Fostering fostering_{world_.content, world_.places, people_,     announcer_, circumstances_,
                         opinions_,      relatives_,    population_, plans_,     housing_};
    Households households_{world_.content, people_,     circumstances_,
                           opinions_,      population_, housing_};
    Marriages marriages_{world_.content, world_.clock, people_,     announcer_, circumstances_,
                         opinions_,      relatives_,   population_, news_,      housing_};
    Families families_{world_.content, world_.clock,   world_.places, people_,
                       announcer_,     circumstances_, opinions_,     positions_,
                       upbringing_,    population_,    control_,      news_};
    Harbour harbour_{world_.content, world_.clock,   world_.places, people_,
                     announcer_,     circumstances_, economy_,      upbringing_,
                     population_,    orders_,        control_,      housing_};
    Buildings buildings_{world_.content, world_.clock, world_.ground,  world_.places, announcer_,
                         circumstances_, economy_,     place_control_, estates_};
    Factions factions_{world_.content, world_.clock,   world_.places, people_,
                       announcer_,     circumstances_, incidents_,    economy_,
                       plans_,         orders_,        harbour_,      buildings_};
    Traffic traffic_{world_.content, world_.clock,   world_.ground, world_.places,
                     people_,        circumstances_, groups_,       opinions_,
                     transitions_,   positions_,     journeys_,     company_};
    Strangers strangers_{people_};
    Boarding boarding_{world_.content, world_.clock, people_, incidents_, strangers_};
    Landing landing_{world_.content, world_.clock, world_.places, people_, announcer_,
                     circumstances_, opinions_,    incidents_,    stores_, population_,
                     control_,       statuses_,    strangers_};
    Travels travels_{world_.content, world_.clock, world_.ground,  world_.places,
                     people_,        announcer_,   circumstances_, stores_,
                     estates_,       livelihood_,  population_,    control_,
                     housing_,       strangers_,   boarding_,      landing_};
    Ledger ledger_{world_.content, world_.clock, world_.places, people_, circumstances_, economy_};
    Growth growth_{world_.content, world_.clock, world_.places, people_,   announcer_,
                   circumstances_, economy_,     livelihood_,   housing_,  fostering_,
                   households_,    marriages_,   friendships_,  families_, harbour_,
                   buildings_,     factions_,    traffic_,      ledger_,   estates_,
                   courses_,       successions_, travels_};
    Reviews reviews_{world_.clock, world_.jobs, people_,        opinions_, prefetcher_,
                     news_,        growth_,     circumstances_, offices_,  courses_};

    Step step_{world_.clock, world_.things, people_,    groups_,   encounters_, transitions_,
               route_queue_, journeys_,     router_,    cut_off_,  company_,    usage_,
               prefetcher_,  routine_,      decisions_, plans_,    orders_,     control_,
               arrivals_,    guards_,       news_,      meetings_, harbour_,    growth_,
               reviews_,     stirrings_,    talks_,     annals_};
};

} // namespace thorp
