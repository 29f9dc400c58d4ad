// How each part of life takes over its state from the world before a patch. Slots stay as they
// were, and so every id does.

#include "sim/life/life.hpp"
#include "sim/life/patch/translate_person.hpp"

namespace thorp {

void People::take_over(People& old, const Translation& translation) {
    records_ = std::move(old.records_);
    roll_ = std::move(old.roll_);
    away_ = old.away_;
    // The old indexes still find whoever has a new key already.
    const auto is_free = [&](const String& key) {
        const auto has_it = [&](uint32_t slot) { return records_[slot].key == key; };
        return old.away_by_key_.find(hash_text(key), has_it) == no_index &&
               old.by_key_.find(hash_text(key), has_it) == no_index;
    };
    for (Departed& departed : roll_.records()) {
        departed.left_day = translation.day(departed.left_day);
        if (const String& key = translation.cast.key_after(departed.key);
            !departed.has_lost_key && key != departed.key && is_free(key)) {
            departed.key = key;
        }
    }
    lexicon_ = std::move(old.lexicon_);
    for (Person& person : records_) {
        if (person.alive) {
            translate(person, translation);
        } else {
            person = what_is_left_of(std::move(person), translation);
        }
        rename_subjects(person.character.history, lexicon_, translation);
        const String& unwritten =
            person.is_away ? translation.cast.key_after(person.key) : person.key;
        if (const String& key =
                person.cast != no_index ? translation.after.cast[person.cast].key : unwritten;
            key != person.key && is_free(key)) {
            person.key = key;
        }
    }
}

void Groups::take_over(Groups& old, const Translation& translation) {
    groups_ = std::move(old.groups_);
    for (Group& group : groups_) {
        translation.places.apply(group.place);
        group.pitch = translation(group.pitch);
    }
}

void Opinions::take_over(const Opinions& old, const Translation& translation) {
    shared_ = translation.factions.of_values(old.shared_, shared_);
    for (Feelings& feelings : shared_) {
        translate(feelings, translation);
    }
}

void Circumstances::take_over(const Circumstances& old, const Translation& translation) {
    systems = merged(old.systems, translation.before.systems, translation.after.systems);
    for (uint32_t row = 0; row < old.variables.size(); ++row) {
        // What the game has set is the game's, whatever the files now begin with.
        if (const uint32_t now = translation.variables(row);
            now != no_index &&
            old.variables[row] != translation.before.variables.entries[row].value) {
            const Range<float> range = translation.after.variables.entries[now].range;
            variables[now] = std::clamp(old.variables[row], range.low, range.high);
        }
    }
}

void Economy::take_over(const Economy& old, const Translation& translation) {
    open(static_cast<uint32_t>(old.customers_));
    const Economy opened = *this;
    stalls_ = translation.goods.of_values(old.stalls_, stalls_);
    outside = old.outside;
    market = old.market;
    treasury = old.treasury;
    pay_rate_ = old.pay_rate_;
    funds = translation.factions.of_values(old.funds, funds);
    for (uint32_t faction = 0; faction < old.funds.size(); ++faction) {
        treasury += translation.factions.drops(faction) ? old.funds[faction] : 0;
    }
    if (old.goods_.empty()) {
        pay(outside, market, opened.market);
    }
}

void Gatherings::take_over(const Gatherings& old, const Translation& translation) {
    called_ = old.called_;
    last_called_ = translation.gatherings.of_values(old.last_called_, last_called_);
    serials_ = old.serials_;
    for (Gathering& gathering : called_) {
        gathering.key = translation.gatherings.key_after(gathering.key);
        translation.places.apply(gathering.place);
        gathering.activity = translation.activities.drops(gathering.activity)
                                 ? translation.after.rules.fallback_activity
                                 : translation.activities(gathering.activity);
        for (Spot& spot : gathering.spots) {
            spot.position = translation(spot.position);
        }
    }
}

void Incidents::take_over(const Incidents& old, const Translation& translation) {
    const uint32_t bygone =
        row_of(content_.rules.incident_kinds, tidings_names[static_cast<size_t>(Tidings::bygone)]);
    tables_ = old.tables_;
    oldest_news_ = old.oldest_news_;
    for (Vector<Incident>& table : tables_) {
        for (Incident& incident : table) {
            const bool is_gone = translation.incident_kinds.drops(incident.kind);
            incident.lingers_until = is_gone || translation.zones.drops(incident.position.zone)
                                         ? 0
                                         : incident.lingers_until;
            incident.kind = is_gone ? bygone : translation.incident_kinds(incident.kind);
            incident.position = translation(incident.position);
            translation.places.apply(incident.place);
            if (const String& key = translation.incidents.key_after(incident.key);
                key != incident.key && old.find(key) == nullptr) {
                incident.key = key;
            }
        }
    }
}

/// Whoever had applied for a home or work does so again the next day.
void Growth::take_over(const Growth& old, const Translation& translation) {
    for (const auto& [censuses, before] :
         {std::pair{&today_, &old.today_}, std::pair{&yesterday_, &old.yesterday_}}) {
        censuses->town = before->town;
        censuses->by_faction =
            translation.factions.of_values(before->by_faction, censuses->by_faction);
    }
    families_.take_over(old.families_);
    harbour_.take_over(old.harbour_, translation);
    next_hour_at_ = old.next_hour_at_;
}

/// The patch itself may have opened a way.
void CutOff::take_over(const CutOff& old, const Translation& translation) {
    wishes_ = old.wishes_;
    tidies_at_ = old.tidies_at_;
    std::erase_if(wishes_,
                  [&](const Wish& wish) { return translation.zones.drops(wish.goal.zone); });
    for (Wish& wish : wishes_) {
        wish.goal = translation(wish.goal);
    }
    look_again();
}

void Life::take_over(Life& old, const Translation& translation) {
    seed_ = old.seed_;
    encounters_ = old.encounters_;
    people_.take_over(old.people_, translation);
    groups_.take_over(old.groups_, translation);
    circumstances_.take_over(old.circumstances_, translation);
    opinions_.take_over(old.opinions_, translation);
    economy_.take_over(old.economy_, translation);
    population_.take_over(old.population_);
    gatherings_.take_over(old.gatherings_, translation);
    news_.incidents().take_over(old.news_.incidents(), translation);
    growth_.take_over(old.growth_, translation);
    cut_off_.take_over(old.cut_off_, translation);
    reset_caches();
}

} // namespace thorp
