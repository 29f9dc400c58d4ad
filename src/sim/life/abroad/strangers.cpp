#include "sim/life/abroad/strangers.hpp"

#include "base/hash.hpp"

namespace thorp {

namespace {

/// Those who are only spoken of leave this much room among the away for those who have been here.
constexpr uint32_t room_kept_for_travellers = max_away / 4;

uint64_t hash_of_tag(PersonTag tag) { return hash_combine(0, static_cast<uint32_t>(tag)); }

uint64_t hash_of_identity(std::string_view town, PersonTag tag) {
    return hash_combine(hash_text(town), static_cast<uint32_t>(tag));
}

} // namespace

uint32_t Strangers::row_of_identity(const Passage::Identity& identity) const {
    return by_identity_.find(hash_of_identity(identity.town, identity.tag), [&](uint32_t row) {
        return strangers_[row].at_home == identity.tag && strangers_[row].town == identity.town;
    });
}

uint32_t Strangers::row_of_tag(PersonTag here) const {
    return by_tag_.find(hash_of_tag(here),
                        [&](uint32_t row) { return strangers_[row].here == here; });
}

Passage::Identity Strangers::identity_of(PersonTag tag) const {
    const Particulars known = people_.particulars_of(tag);
    const Lexicon& lexicon = people_.lexicon();
    Passage::Identity identity{town_,
                               tag,
                               String(known.key),
                               String(lexicon[known.name.given]),
                               String(lexicon[known.name.family]),
                               known.sex,
                               known.departed != nullptr && known.departed->is_dead};
    if (const uint32_t row = row_of_tag(tag); row != no_index) {
        identity.town = strangers_[row].town;
        identity.tag = strangers_[row].at_home;
        identity.key = strangers_[row].key;
    }
    return identity;
}

PersonTag Strangers::find(const Passage::Identity& identity) const {
    const uint32_t row = row_of_identity(identity);
    const PersonTag native = identity.town == town_ ? identity.tag : PersonTag::nobody;
    const PersonTag tag = row != no_index ? strangers_[row].here : native;
    return tag != PersonTag::nobody && people_.is_expected(tag) ? tag : PersonTag::nobody;
}

PersonTag Strangers::hear_of(const Passage::Identity& identity) {
    if (const PersonTag tag = find(identity); tag != PersonTag::nobody) {
        return tag;
    }
    const uint32_t row = row_of_identity(identity);
    if (row != no_index || identity.town == town_) {
        const PersonTag gone = row != no_index ? strangers_[row].here : identity.tag;
        return people_.roll().find(gone) != nullptr ? gone : PersonTag::nobody;
    }
    const bool has_room = people_.away_count() < max_away - room_kept_for_travellers &&
                          people_.slot_count() < max_people - room_kept_for_travellers;
    return has_room && !identity.is_dead ? add(identity) : PersonTag::nobody;
}

bool Strangers::is_free(std::string_view key) const {
    return people_.find(key) == no_index && people_.find_away(key) == no_index;
}

String Strangers::key_abroad(const Passage::Identity& identity) const {
    String key = concat(identity.key, "@", identity.town);
    for (uint32_t number = people_.slot_count(); !is_key(key) || !is_free(key); ++number) {
        key = concat("stranger@", number);
    }
    return key;
}

String Strangers::expect(const Passage::Identity& identity) {
    const PersonTag known = find(identity);
    const uint32_t slot = people_.find_away(known != PersonTag::nobody ? known : add(identity));
    if (is_free(identity.key)) {
        people_.set_key_of_away(slot, identity.key);
    }
    return String(people_[slot].key.view());
}

PersonTag Strangers::add(const Passage::Identity& identity) {
    Lexicon& lexicon = people_.lexicon();
    const PersonTag here = people_.expect(
        key_abroad(identity),
        {lexicon.word_for(identity.given_name), lexicon.word_for(identity.family_name)},
        identity.sex);
    if (const uint32_t row = row_of_identity(identity); row != no_index) {
        by_tag_.erase(hash_of_tag(std::exchange(strangers_[row].here, here)), row);
        by_tag_.insert(hash_of_tag(here), row);
        return here;
    }
    if (strangers_.size() == max_people) {
        std::erase_if(strangers_,
                      [&](const Stranger& one) { return !people_.is_expected(one.here); });
        reset_caches();
    }
    strangers_.push_back({identity.town, identity.tag, identity.key, here, {}});
    index(count_of(strangers_) - 1);
    return here;
}

void Strangers::index(uint32_t row) {
    by_identity_.insert(hash_of_identity(strangers_[row].town, strangers_[row].at_home), row);
    by_tag_.insert(hash_of_tag(strangers_[row].here), row);
}

void Strangers::keep_systems(PersonTag tag, SystemSet systems) {
    if (const uint32_t row = row_of_tag(tag); row != no_index) {
        strangers_[row].systems = systems;
    }
}

SystemSet Strangers::own_systems_of(const Person& person) const {
    const uint32_t row = row_of_tag(person.tag);
    return row != no_index ? strangers_[row].systems : person.systems;
}

void Strangers::describe_state(Archive& archive) {
    describe_optional(archive, "town", town_);
    archive.list("strangers", strangers_, max_people, [&](Stranger& stranger) {
        archive.begin_record({});
        archive.key("town", stranger.town);
        describe(archive, "at_home", stranger.at_home);
        archive.key("key", stranger.key);
        describe(archive, "here", stranger.here);
        archive.field("systems", stranger.systems.bits);
        archive.end_record();
    });
}

void Strangers::reset_caches() {
    by_identity_.clear();
    by_tag_.clear();
    for (uint32_t row = 0; row < strangers_.size(); ++row) {
        index(row);
    }
}

} // namespace thorp
