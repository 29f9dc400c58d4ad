#include "sim/life/society/forgetting.hpp"

namespace thorp {
namespace {

/// However much else someone knows, they have room for so much everyday news.
constexpr ptrdiff_t least_room_for_news = 2;
/// A town keeps so many unprompted incidents, or one for so many people if that is more.
constexpr uint32_t least_unprompted_kept = 256;
constexpr uint32_t people_per_unprompted_kept = 8;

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

/// A quarter of those that `may_go`, since it takes a visit to everyone.
void drop_least_important(const Content& content, Incidents& incidents, Opinions& opinions,
                          FunctionRef<bool(const Incident&)> may_go) {
    const Vector<uint8_t> is_held = find_held(content, incidents, opinions);
    const auto importance = [&](const Incident& incident) {
        return std::tuple(incident.lingers_until > 0 ||
                              is_held[static_cast<size_t>(incident.id)] != 0,
                          incidents.rule_of(incident).weight, incident.time, incident.id);
    };
    Vector<std::invoke_result_t<decltype(importance), const Incident&>> ranks;
    for (const Incident& incident : incidents.keyed()) {
        if (may_go(incident)) {
            ranks.push_back(importance(incident));
        }
    }
    std::sort(ranks.begin(), ranks.end());
    incidents.drop([&](const Incident& incident) {
        return may_go(incident) && importance(incident) < ranks[ranks.size() / 4];
    });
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
    const ptrdiff_t news = std::count_if(knowledge.begin(), knowledge.end(), is_news);
    if (knowledge.size() < usual_known ||
        (knowledge.size() < max_known &&
         news + (incident.is_keyed() ? 0 : 1) <= least_room_for_news)) {
        return true;
    }
    // Everyday news is worth keeping while it is fresh, and never pushes out what has a key.
    const auto worth = [&](const Incident* one) {
        if (one == nullptr) {
            return std::tuple(false, -far_away, Time{0});
        }
        return one->is_keyed() ? std::tuple(true, incidents.rule_of(*one).weight, one->time)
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
    if (!incident.is_keyed() && least_worth >= worth(&incident)) {
        return false;
    }
    if (const bool is_keyed = std::get<0>(least_worth); !is_keyed) {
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
    const bool is_full = incident.is_keyed() && incidents.keyed().size() == Incidents::max_raised;
    const bool has_many_unprompted =
        incident.is_keyed() &&
        incidents.unprompted_count() >=
            std::max(least_unprompted_kept,
                     is_full ? 0 : people.slot_count() / people_per_unprompted_kept);
    if (is_full || has_many_unprompted) {
        drop_least_important(content, incidents, opinions, [&](const Incident& one) {
            return one.is_unprompted || !has_many_unprompted;
        });
        forget_lost_incidents(incidents, people, opinions);
    } else if (!incident.is_keyed() && incidents.is_due_to_be_forgotten()) {
        forget_lost_incidents(incidents, people, opinions);
    }
}

} // namespace thorp
