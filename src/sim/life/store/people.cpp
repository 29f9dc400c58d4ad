#include "sim/life/store/people.hpp"

#include "base/hash.hpp"

#include <functional>

namespace thorp {

namespace {

/// What someone still has when they come back, beside their lists. The rest is as the game adds
/// them.
void recall_stay(Person& person, const Person& before) {
    person.tag = before.tag;
    person.is_noted = true;
    person.is_chronicled = before.is_chronicled;
    person.character.name = before.character.name;
    person.character.descent = before.character.descent;
    person.character.wedding_age_days = before.character.wedding_age_days;
}

} // namespace

People::People(const Content& content, const Clock& clock, const ChunkGrid& grid)
    : content_(content), clock_(clock), appeals_(content.rules.lanes.count),
      alarms_(content, clock, tables_.records), whereabouts_(grid) {}

uint32_t People::find(PersonId id) const {
    const bool found =
        id.slot < slot_count() && tables_.records[id.slot].alive && id_of(id.slot) == id;
    return found ? id.slot : no_index;
}

uint32_t People::find(std::string_view key) const {
    return by_key_.find(hash_text(key),
                        [&](uint32_t slot) { return tables_.records[slot].key == key; });
}

void People::grow_to(uint32_t slots) {
    tables_.grow_to(slots);
    sightings_.grow_to(slots);
    appeals_.grow_to(slots);
    whereabouts_.grow_to(slots);
    alarms_.fit_coarse_grid();
}

uint32_t People::take_slot() {
    if (!free_slots_.empty()) {
        return free_slots_.take_lowest();
    }
    require(slot_count() < max_people, "too many people: the limit is ", max_people);
    grow_to(slot_count() + 1);
    return slot_count() - 1;
}

void People::free_slot(uint32_t slot) {
    if (tables_.records[slot].generation < generations_per_slot) {
        free_slots_.add(slot);
    }
}

uint32_t People::add(Person person) {
    require(find(person.key) == no_index, "there is already a person '", person.key, "'");
    const uint32_t kept_slot = find_away(person.key);
    const uint32_t slot = kept_slot != no_index ? kept_slot : take_slot();
    person.generation = std::max(1U, tables_.records[slot].generation + 1);
    person.tag = first_tag_for({slot, person.generation});
    person.alive = true;
    if (kept_slot != no_index) {
        stop_expecting(slot);
        recall_stay(person, tables_.records[slot]);
    } else {
        feelings(slot).clear();
        knowledge(slot).clear();
        memories(slot).clear();
    }
    roll_.release_key(person.key);
    tables_.records[slot] = std::move(person);
    index(slot);
    return slot;
}

void People::index(uint32_t slot) {
    const Person& person = tables_.records[slot];
    by_key_.insert(hash_text(person.key), slot);
    namesakes_.add(person.character.name);
    set_place(slot, person.place);
    note_position(slot);
    note_statuses(slot);
    ++alive_count_;
    embodied_count_ += person.detail == Detail::embodied ? 1 : 0;
}

void People::remove(uint32_t slot, bool may_come_back) {
    Person& person = tables_.records[slot];
    alarms_.wake_at(slot, never);
    alarms_.remind_at(slot, never);
    person.alive = false;
    person.is_away = may_come_back;
    alarms_.stir_at(slot, never);
    statuses(slot).clear();
    person.character.statuses = 0;
    stop_visiting(slot);
    sightings_[slot] = {};
    by_key_.erase(hash_text(person.key), slot);
    namesakes_.remove(person.character.name);
    --alive_count_;
    note_moved(slot);
    may_come_back ? list_as_away(slot) : free_slot(slot);
}

PersonTag People::expect(std::string_view key, Name name, Sex sex) {
    const uint32_t slot = take_slot();
    Person person;
    person.generation = tables_.records[slot].generation + 1;
    person.tag = first_tag_for({slot, person.generation});
    person.is_away = true;
    person.key = key;
    person.character.name = name;
    person.character.sex = sex;
    feelings(slot).clear();
    knowledge(slot).clear();
    memories(slot).clear();
    tables_.records[slot] = std::move(person);
    list_as_away(slot);
    return tables_.records[slot].tag;
}

void People::set_key_of_away(uint32_t slot, std::string_view key) {
    away_by_key_.erase(hash_text(tables_.records[slot].key), slot);
    tables_.records[slot].key = key;
    away_by_key_.insert(hash_text(key), slot);
}

void People::list_as_away(uint32_t slot) {
    if (away_.size() == max_away) {
        const uint32_t forgotten = away_.front();
        stop_expecting(forgotten);
        free_slot(forgotten);
    }
    away_.push_back(slot);
    away_by_key_.insert(hash_text(tables_.records[slot].key), slot);
}

void People::stop_expecting(uint32_t slot) {
    tables_.records[slot].is_away = false;
    away_by_key_.erase(hash_text(tables_.records[slot].key), slot);
    std::erase(away_, slot);
}

uint32_t People::find_away(std::string_view key) const {
    return away_by_key_.find(hash_text(key),
                             [&](uint32_t slot) { return tables_.records[slot].key == key; });
}

uint32_t People::find_away(PersonTag tag) const {
    const uint32_t slot = slot_of(tag);
    return slot < slot_count() && tables_.records[slot].is_away && tables_.records[slot].tag == tag
               ? slot
               : no_index;
}

Particulars People::particulars_of(PersonTag tag) const {
    if (const uint32_t slot = std::min(find(tag), find_away(tag)); slot != no_index) {
        const Person& person = tables_.records[slot];
        return {person.key, person.character.name, person.character.sex, id_of(slot)};
    }
    const Departed* departed = tag != PersonTag::nobody ? roll_.find(tag) : nullptr;
    return departed != nullptr
               ? Particulars{departed->key, departed->name, departed->sex, departed->id, departed}
               : Particulars{};
}

Descent People::descent_of(PersonTag tag) const {
    if (const uint32_t slot = std::min(find(tag), find_away(tag)); slot != no_index) {
        return tables_.records[slot].character.descent;
    }
    const Departed* departed = roll_.find(tag);
    return departed != nullptr ? departed->descent : Descent{};
}

void People::rename(uint32_t slot, Name name) {
    namesakes_.remove(std::exchange(tables_.records[slot].character.name, name));
    namesakes_.add(name);
}

bool People::is_awake(uint32_t slot) const {
    const Person& person = tables_.records[slot];
    return person.alive && !person.is_down() &&
           (person.began_at == never || person.activity == no_index ||
            !content_.rules.activities[person.activity].is_asleep);
}

void People::fold(uint32_t slot) {
    tables_.records[slot].leanings =
        fold_disposition(content_.rules, tables_.records[slot].character,
                         {appeals_.row_at(slot), content_.rules.activities.size()});
}

void People::refresh(uint32_t slot) {
    fold(slot);
    note_new_station(slot);
}

void People::note_statuses(uint32_t slot) {
    tables_.records[slot].character.statuses = set_of(statuses(slot));
    refresh(slot);
    note_stirrings(slot);
}

void People::note_new_station(uint32_t slot) {
    set_place(slot, tables_.records[slot].place);
    if (restationed_.empty() || restationed_.back() != slot) {
        restationed_.push_back(slot);
    }
}

void People::update_moods(uint32_t slot) {
    const uint64_t moods = moods_from(content_.rules.character, memories(slot), clock_.today());
    if (std::exchange(tables_.records[slot].character.moods, moods) != moods) {
        fold(slot);
    }
}

void People::remember(uint32_t slot, Memory memory) {
    add_memory(content_.rules.character, memories(slot), memory);
    update_moods(slot);
}

void People::live_through(uint32_t slot, Memory memory) {
    remember(slot, memory);
    if (content_.rules.character.memories[memory.kind()].effects != no_index &&
        befallings_.size() < max_people) {
        befallings_.push_back({Befalling::Kind::memory, memory.kind(), tag_of(slot)});
    }
}

void People::note_milestone(uint32_t slot, Milestone milestone, Word subject) {
    live_through(slot,
                 Memory::of(content_.rules.character.row(milestone), clock_.today(), subject));
}

void People::set_labels(uint32_t slot, const Shared<Labels>& labels) {
    if (labels != tables_.records[slot].labels()) {
        tables_.records[slot].duties.edit().labels = labels;
        note_new_station(slot);
    }
}

void People::set_detail(uint32_t slot, Detail detail) {
    embodied_count_ -=
        std::exchange(tables_.records[slot].detail, detail) == Detail::embodied ? 1 : 0;
    embodied_count_ += detail == Detail::embodied ? 1 : 0;
}

String People::spell(Name name) const {
    return concat(lexicon_[name.given], name.family != Word::none ? " " : "",
                  lexicon_[name.family]);
}

String People::name_of(uint32_t slot) const {
    const Name name = tables_.records[slot].character.name;
    return name.given != Word::none ? spell(name) : String(tables_.records[slot].key.view());
}

Name People::lasting_name_of(uint32_t slot) {
    const Name name = tables_.records[slot].character.name;
    return name.given != Word::none ? name : Name{lexicon_.word_for(tables_.records[slot].key)};
}

Event People::event_about(uint32_t slot, Event event) const {
    event.who = id_of(slot);
    event.key = tables_.records[slot].key;
    event.person_number = number_of(tables_.records[slot].labels());
    event.other_key =
        event.other.generation != 0 ? std::string_view(tables_.records[event.other.slot].key) : "";
    return event;
}

std::string_view People::why_missing(const PersonRef& who) const {
    return roll_.find_dead(who) != nullptr ? "dead" : "no_such_person";
}

uint32_t People::need(const PersonRef& who) const {
    const uint32_t slot = find(who);
    if (slot == no_index) {
        const String name = who.key.empty() ? String("that person") : concat("'", who.key, "'");
        refuse(name, why_missing(who) == "dead" ? " is dead" : " is not in the town");
    }
    return slot;
}

void People::take_over(People& old, const Translation& translation) {
    tables_ = std::move(old.tables_);
    roll_ = std::move(old.roll_);
    away_ = old.away_;
    lexicon_ = std::move(old.lexicon_);
    for (Befalling befalling : old.befallings_) {
        (befalling.kind == Befalling::Kind::memory ? translation.memories : translation.statuses)
            .apply(befalling.row);
        translation.places.apply(befalling.place);
        if (befalling.row != no_index) {
            befallings_.push_back(befalling);
        }
    }
    // The old indexes still find whoever has a new key already.
    const auto is_free = [&](const String& key) {
        const auto has_it = [&](uint32_t slot) { return tables_.records[slot].key == key; };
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
    for (uint32_t slot = 0; slot < slot_count(); ++slot) {
        Person& person = tables_.records[slot];
        const String before(person.key.view());
        const uint32_t cast = person.alive ? translation.cast(person.cast) : no_index;
        const String& unwritten = person.is_away ? translation.cast.key_after(before) : before;
        if (const String& key = cast != no_index ? translation.after.cast[cast].key : unwritten;
            key != before && is_free(key)) {
            person.key = key;
        }
    }
}

void People::describe_state(Archive& archive, PersonLimits limits, DescribePerson describe_one) {
    lexicon_.describe_state(archive);
    limits.words = lexicon_.count();
    if (!archive.leaves_gap()) {
        describe_people(archive, tables_, limits, describe_one);
    }
    roll_.describe_state(archive, limits.words);
    if (archive.has_format(2)) {
        archive.list("away", away_, max_away,
                     [&](uint32_t& slot) { archive.index({}, slot, slot_count()); });
        archive.list("befallings", befallings_, size_t{max_people} * max_statuses,
                     [&](Befalling& befalling) {
                         archive.begin_record({});
                         archive.field("kind", befalling.kind, Befalling::Kind::memory);
                         archive.index("row", befalling.row,
                                       befalling.kind == Befalling::Kind::memory
                                           ? limits.rules.character.memories.size()
                                           : limits.rules.statuses.size());
                         describe(archive, "who", befalling.who);
                         archive.optional_index("place", befalling.place, limits.places);
                         archive.end_record();
                     });
    }
}

void People::list_the_away() {
    away_by_key_.clear();
    for (const uint32_t slot : away_) {
        const Person& person = tables_.records[slot];
        require(!person.alive && find_away(person.tag) == slot &&
                    find_away(person.key) == no_index && find(person.key) == no_index,
                "someone who is away is out of place");
        away_by_key_.insert(hash_text(person.key), slot);
    }
}

void People::reset_caches() {
    free_slots_.clear();
    by_key_.clear();
    lexicon_.reset_caches();
    roll_.reset_caches();
    namesakes_ = {};
    alive_count_ = embodied_count_ = 0;
    restationed_.clear();
    whereabouts_.clear();
    grow_to(slot_count());
    visitors_ = {};
    uint32_t away = 0;
    for (uint32_t slot = 0; slot < slot_count(); ++slot) {
        sightings_[slot].place_plus_one = 0;
        const Person& person = tables_.records[slot];
        away += person.is_away ? 1 : 0;
        if (person.alive) {
            check_hangs_together(person);
            require(person.generation != 0 && slot_of(person.tag) == slot &&
                        person.tag != PersonTag::nobody && find(person.key.view()) == no_index,
                    "person '", person.key, "' is out of place");
            for (const Status& status : statuses(slot)) {
                require(!content_.rules.statuses[status.kind].is_of_places &&
                            std::ranges::count(std::as_const(*this).statuses(slot), status.kind,
                                               &Status::kind) == 1,
                        "a status of '", person.key, "' is out of place");
            }
            index(slot);
        } else if (!person.is_away) {
            free_slot(slot);
        }
    }
    require(away == away_.size(), "someone who is away is not listed");
    list_the_away();
    alarms_.reset_caches();
}

} // namespace thorp
