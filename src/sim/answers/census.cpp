#include "sim/answers/census.hpp"

#include "sim/life/life.hpp"
#include "sim/world/world.hpp"

namespace thorp {

namespace {

/// What a line says of the living and of the departed alike.
struct CensusEntry {
    std::string_view key;
    String name;
    Sex sex = Sex::none;
    std::string_view state;
    int64_t day = 0; ///< On which they had this age.
    uint32_t age_days = 0;
    uint32_t arrival_age_days = 0;
    uint32_t wedding_age_days = no_index;
    Descent descent;
    PersonTag spouse = PersonTag::nobody;
    std::string_view home;
    std::string_view job;
};

class CensusWriter {
public:
    explicit CensusWriter(const World& world)
        : world_(world), content_(world.town().content), people_(world.life().people()),
          opinions_(world.life().opinions()), departed_(people_.roll().records()) {}

    /// Empty unless a townsperson has this slot.
    [[nodiscard]] String line_for_slot(uint32_t slot) const {
        const Person& person = people_[slot];
        if (!person.alive || person.is_avatar || person.is_traveller) {
            return {};
        }
        JsonWriter json;
        json.begin_object();
        write_entry(json, entry_for_slot(slot));
        json.number("means", to_coins(means_of(person)) + share_of_property(slot));
        write_friends_and_rivals(json, slot);
        json.begin_array("statuses");
        for_members(person.character.statuses,
                    [&](uint32_t kind) { json.text({}, content_.rules.statuses[kind].key); });
        json.end_array();
        json.end_object();
        return json.take();
    }

    /// Empty unless this row of the roll is the last that is known of a townsperson.
    [[nodiscard]] String line_for_row(uint32_t row) {
        const Departed& departed = departed_[row];
        if (departed.is_player || departed.is_traveller || has_come_back(row)) {
            return {};
        }
        JsonWriter json;
        json.begin_object();
        write_entry(json, {.key = departed.key,
                           .name = people_.spell(departed.name),
                           .sex = departed.sex,
                           .state = departed.is_dead ? "dead" : "left",
                           .day = departed.left_day,
                           .age_days = departed.age_days,
                           .arrival_age_days = departed.arrival_age_days,
                           .wedding_age_days = departed.wedding_age_days,
                           .descent = departed.descent,
                           .spouse = departed.spouse,
                           .home = people_.lexicon()[departed.home],
                           .job = people_.lexicon()[departed.job]});
        json.end_object();
        return json.take();
    }

private:
    [[nodiscard]] CensusEntry entry_for_slot(uint32_t slot) const {
        const Person& person = people_[slot];
        const Character& character = person.character;
        const uint32_t spouse = opinions_.tied_by(slot, Bond::spouse);
        return {.key = person.key,
                .name = people_.name_of(slot),
                .sex = character.sex,
                .state = "here",
                // People grow older at their daily review.
                .day = character.reviewed_day != no_index ? character.reviewed_day
                                                          : world_.clock().today(),
                .age_days = character.age_days,
                .arrival_age_days = character.arrival_age_days,
                .wedding_age_days = character.wedding_age_days,
                .descent = character.descent,
                .spouse = spouse != no_index ? people_.tag_of(spouse) : PersonTag::nobody,
                .home = person.home != no_index ? std::string_view(world_.places()[person.home].key)
                                                : "",
                .job = person.job != no_index
                           ? std::string_view(content_.rules.jobs[person.job].key)
                           : ""};
    }

    /// Whoever comes back has the tag that they had, and takes the key from their old record.
    [[nodiscard]] bool has_come_back(uint32_t row) {
        const Departed& departed = departed_[row];
        if (!departed.has_lost_key) {
            return false;
        }
        if (rows_by_tag_.empty()) {
            for (uint32_t later = row; later < departed_.size(); ++later) {
                rows_by_tag_.emplace_back(departed_[later].tag, later);
            }
            std::sort(rows_by_tag_.begin(), rows_by_tag_.end());
        }
        const auto next = std::upper_bound(rows_by_tag_.begin(), rows_by_tag_.end(),
                                           std::pair(departed.tag, row));
        return people_.find(departed.tag) != no_index ||
               (next != rows_by_tag_.end() && next->first == departed.tag);
    }

    /// Of anyone, here or gone. The key is empty if they are forgotten.
    [[nodiscard]] std::pair<std::string_view, Sex> key_and_sex_of(PersonTag tag) const {
        if (const uint32_t slot = std::min(people_.find(tag), people_.find_away(tag));
            slot != no_index) {
            return {people_[slot].key, people_[slot].character.sex};
        }
        if (const Departed* departed = people_.roll().find(tag)) {
            return {departed->key, departed->sex};
        }
        return {{}, Sex::none};
    }

    [[nodiscard]] std::string_view parent_of(const Descent& descent, Sex wanted) const {
        for (const PersonTag parent : descent.parents) {
            if (const auto [key, sex] = key_and_sex_of(parent); sex == wanted) {
                return key;
            }
        }
        return {};
    }

    /// Unlike what they would spend, this counts what the old keep back.
    [[nodiscard]] Money means_of(const Person& person) const {
        const Place* home = person.home != no_index ? &world_.places()[person.home] : nullptr;
        return person.character.money +
               (home != nullptr ? home->purse / std::max(1U, home->residents) : 0);
    }

    /// In a home that is too large to be one household, each has only their own.
    [[nodiscard]] float share_of_property(uint32_t slot) const {
        const Life& life = world_.life();
        const Housemates household =
            life.population().residents().close_household(people_[slot].home);
        float coins = 0;
        for (const uint32_t member : household) {
            coins += life.estates().worth_of(member);
        }
        return household.empty() ? life.estates().worth_of(slot)
                                 : coins / static_cast<float>(household.size());
    }

    void write_entry(JsonWriter& json, const CensusEntry& entry) const {
        const auto years = [&](uint32_t days) {
            return static_cast<float>(days) / static_cast<float>(content_.calendar.days_per_year);
        };
        json.text("key", entry.key);
        json.text("name", entry.name);
        json.text("sex", sex_names[static_cast<size_t>(entry.sex)]);
        json.text("state", entry.state);
        json.number("born_day", entry.day - entry.age_days);
        json.number("age", years(entry.age_days));
        json.number("age_on_arrival", years(entry.arrival_age_days));
        for (const auto& [field, key] :
             {std::pair{"mother", parent_of(entry.descent, Sex::female)},
              std::pair{"father", parent_of(entry.descent, Sex::male)},
              std::pair{"spouse", key_and_sex_of(entry.spouse).first},
              std::pair{"home", entry.home}, std::pair{"job", entry.job}}) {
            if (!key.empty()) {
                json.text(field, key);
            }
        }
        if (entry.wedding_age_days != no_index) {
            json.number("married_at", years(entry.wedding_age_days));
        }
    }

    /// Everyone here of whom they, or their faction, have an opinion.
    [[nodiscard]] Vector<uint32_t> acquaintances_of(uint32_t slot) const {
        const Character& character = people_[slot].character;
        Vector<uint32_t> known;
        for (const std::span<const Feeling> feelings :
             {people_.feelings(slot), opinions_.shared_with(character)}) {
            for (const Feeling& feeling : feelings) {
                if (const uint32_t other = people_.find(feeling.about);
                    other != no_index && other != slot) {
                    known.push_back(other);
                }
            }
        }
        std::sort(known.begin(), known.end());
        known.erase(std::unique(known.begin(), known.end()), known.end());
        return known;
    }

    void write_friends_and_rivals(JsonWriter& json, uint32_t slot) const {
        Vector<uint32_t> rivals;
        json.begin_array("friends");
        for (const uint32_t other : acquaintances_of(slot)) {
            const float opinion = opinions_.of(slot, other);
            if (opinions_.is_friend(opinion)) {
                json.text({}, people_[other].key);
            } else if (opinions_.is_rival(opinion)) {
                rivals.push_back(other);
            }
        }
        json.end_array();
        json.begin_array("rivals");
        for (const uint32_t other : rivals) {
            json.text({}, people_[other].key);
        }
        json.end_array();
    }

    const World& world_;
    const Content& content_;
    const People& people_;
    const Opinions& opinions_;
    std::span<const Departed> departed_;
    Vector<std::pair<PersonTag, uint32_t>> rows_by_tag_; // Made when it is first needed.
};

} // namespace

/// A cursor below `max_people` is a slot, and the rows of the roll follow. So one still means the
/// same when the town has grown.
Page census_of(const World& world, uint64_t cursor, uint32_t most) {
    const People& people = world.life().people();
    CensusWriter writer(world);
    const uint64_t slots = people.slot_count();
    const uint64_t start =
        cursor < max_people ? std::min(cursor, slots) : cursor - max_people + slots;
    Page page = fill_page(start, slots + people.roll().records().size(), most, [&](uint64_t index) {
        return index < slots ? writer.line_for_slot(static_cast<uint32_t>(index))
                             : writer.line_for_row(static_cast<uint32_t>(index - slots));
    });
    if (page.next != 0 && page.next >= slots) {
        page.next += max_people - slots;
    }
    return page;
}

} // namespace thorp
