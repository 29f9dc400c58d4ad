#include "sim/life/society/forgetting.hpp"

namespace thorp {
namespace {

/// Visits the reasons of everyone who is here or away, and those that factions share.
void for_all_feelings(const LifeParts& life, FunctionRef<void(Feelings&)> visit) {
    for (uint32_t slot = 0; slot < life.people.slot_count(); ++slot) {
        if (Person& person = life.people[slot]; person.alive || person.is_away) {
            visit(person.character.feelings);
        }
    }
    for (Feelings& shared : life.opinions.standings()) {
        visit(shared);
    }
}

/// By id: whether it is written in the town's files, or anyone has a reason for it.
Vector<uint8_t> find_held(const LifeParts& life, const Incidents& incidents) {
    Vector<uint8_t> is_held(size_t{2} * Incidents::ids_per_table);
    for_all_feelings(life, [&](const Feelings& feelings) {
        for (const Feeling& feeling : feelings) {
            is_held[static_cast<size_t>(feeling.incident)] = 1;
        }
    });
    for (const PastIncident& past : life.content.incidents) {
        if (const Incident* incident = incidents.find(past.key)) {
            is_held[static_cast<size_t>(incident->id)] = 1;
        }
    }
    return is_held;
}

/// A quarter at once, since it takes a visit to everyone.
void drop_least_important(const LifeParts& life, Incidents& incidents) {
    const Vector<uint8_t> is_held = find_held(life, incidents);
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

} // namespace

bool make_room_to_know(Character& character, const Incidents& incidents, const Incident& incident,
                       Time now) {
    Knowledge& knowledge = character.knowledge;
    if (knowledge.size() < Knowledge::usual_size) {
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
    for (const Known& known : knowledge) {
        if (const auto its_worth = worth(incidents.find(known.incident)); its_worth < least_worth) {
            least = known.incident;
            least_worth = its_worth;
        }
    }
    if (!incident.is_the_games() && least_worth >= worth(&incident)) {
        return false;
    }
    if (const bool is_the_games = std::get<0>(least_worth); !is_the_games) {
        knowledge.erase_if([&](const Known& known) { return known.incident == least; });
    } else if (knowledge.size() == max_known) {
        forget_incident(character, least);
    }
    return true;
}

void forget_incident(Character& character, IncidentId id) {
    character.knowledge.erase_if([&](const Known& known) { return known.incident == id; });
    character.feelings.erase_if([&](const Feeling& feeling) { return feeling.incident == id; });
}

void make_room_for(const Incident& incident, const LifeParts& life, Incidents& incidents) {
    if (incident.is_the_games() && incidents.of_the_game().size() == Incidents::max_raised) {
        drop_least_important(life, incidents);
        forget_lost_incidents(life, incidents);
    } else if (!incident.is_the_games() && incidents.is_due_to_be_forgotten()) {
        forget_lost_incidents(life, incidents);
    }
}

void forget_lost_incidents(const LifeParts& life, const Incidents& incidents) {
    const auto is_lost = [&](IncidentId id) {
        return id != IncidentId::none && incidents.find(id) == nullptr;
    };
    // What came of a quarrel or the like was never more than an everyday reason, and stays one.
    for_all_feelings(life, [&](Feelings& feelings) {
        feelings.erase_if([&](const Feeling& feeling) {
            return feeling.is_everyday == 0 && is_lost(feeling.incident);
        });
        for (Feeling& feeling : feelings) {
            feeling.incident = is_lost(feeling.incident) ? IncidentId::none : feeling.incident;
        }
    });
    for (uint32_t slot = 0; slot < life.people.slot_count(); ++slot) {
        life.people[slot].character.knowledge.erase_if(
            [&](const Known& known) { return is_lost(known.incident); });
    }
}

} // namespace thorp
