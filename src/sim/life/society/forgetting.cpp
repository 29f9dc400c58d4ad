#include "sim/life/society/forgetting.hpp"

namespace thorp {
namespace {

/// By id: whether it is written in the town's files, or anyone has a reason for it.
Vector<uint8_t> find_held(const Content& content, const Incidents& incidents, Opinions& opinions) {
    Vector<uint8_t> is_held(size_t{2} * Incidents::ids_per_table);
    opinions.for_all_feelings([&](Feelings feelings) {
        for (const Feeling& feeling : feelings) {
            is_held[static_cast<size_t>(feeling.incident)] = 1;
        }
    });
    for (const PastIncident& past : content.incidents) {
        if (const Incident* incident = incidents.find(past.key)) {
            is_held[static_cast<size_t>(incident->id)] = 1;
        }
    }
    return is_held;
}

/// A quarter at once, since it takes a visit to everyone.
void drop_least_important(const Content& content, Incidents& incidents, Opinions& opinions) {
    const Vector<uint8_t> is_held = find_held(content, incidents, opinions);
    const auto importance = [&](const Incident& incident) {
        return std::tuple(incident.lingers_until > 0 ||
                              is_held[static_cast<size_t>(incident.id)] != 0,
                          incidents.rule_of(incident).weight, incident.time, incident.id);
    };
    Vector<std::invoke_result_t<decltype(importance), const Incident&>> ranks;
    for (const Incident& incident : incidents.of_the_game()) {
        ranks.push_back(importance(incident));
    }
    std::sort(ranks.begin(), ranks.end());
    incidents.drop(
        [&](const Incident& incident) { return importance(incident) < ranks[ranks.size() / 4]; });
}

/// Takes from everyone the incidents that are no longer kept, so that their ids are free.
void forget_lost_incidents(const Incidents& incidents, People& people, Opinions& opinions) {
    const auto is_lost = [&](IncidentId id) {
        return id != IncidentId::none && incidents.find(id) == nullptr;
    };
    // What came of a quarrel or the like was never more than an everyday reason, and stays one.
    opinions.for_all_feelings([&](Feelings feelings) {
        feelings.erase_if([&](const Feeling& feeling) {
            return feeling.is_everyday == 0 && is_lost(feeling.incident);
        });
        for (Feeling& feeling : feelings) {
            feeling.incident = is_lost(feeling.incident) ? IncidentId::none : feeling.incident;
        }
    });
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        people.knowledge(slot).erase_if(
            [&](const Belief& known) { return is_lost(known.incident); });
    }
}

} // namespace

bool make_room_to_know(People& people, uint32_t slot, const Incidents& incidents,
                       const Incident& incident, Time now) {
    const Knowledge knowledge = people.knowledge(slot);
    const auto is_news = [](const Belief& known) {
        return Incidents::is_of_the_town(known.incident);
    };
    if (knowledge.size() < usual_known ||
        (incident.is_the_games() && knowledge.size() < max_known &&
         std::none_of(knowledge.begin(), knowledge.end(), is_news))) {
        return true;
    }
    // The town's own news is worth keeping while it is fresh, and never pushes out the game's.
    const auto worth = [&](const Incident* one) {
        if (one == nullptr) {
            return std::tuple(false, -far_away, Time{0});
        }
        return one->is_the_games() ? std::tuple(true, incidents.rule_of(*one).weight, one->time)
                                   : std::tuple(false, incidents.freshness(*one, now), Time{0});
    };
    IncidentId least = IncidentId::none;
    std::tuple least_worth{true, far_away, never};
    for (const Belief& known : knowledge) {
        if (const auto its_worth = worth(incidents.find(known.incident)); its_worth < least_worth) {
            least = known.incident;
            least_worth = its_worth;
        }
    }
    if (!incident.is_the_games() && least_worth >= worth(&incident)) {
        return false;
    }
    if (const bool is_the_games = std::get<0>(least_worth); !is_the_games) {
        knowledge.erase_if([&](const Belief& known) { return known.incident == least; });
    } else if (knowledge.size() == max_known) {
        forget_incident(people, slot, least);
    }
    return true;
}

void forget_incident(People& people, uint32_t slot, IncidentId id) {
    people.knowledge(slot).erase_if([&](const Belief& known) { return known.incident == id; });
    people.feelings(slot).erase_if([&](const Feeling& feeling) { return feeling.incident == id; });
}

void make_room_for(const Incident& incident, const Content& content, Incidents& incidents,
                   People& people, Opinions& opinions) {
    if (incident.is_the_games() && incidents.of_the_game().size() == Incidents::max_raised) {
        drop_least_important(content, incidents, opinions);
        forget_lost_incidents(incidents, people, opinions);
    } else if (!incident.is_the_games() && incidents.is_due_to_be_forgotten()) {
        forget_lost_incidents(incidents, people, opinions);
    }
}

} // namespace thorp
