#include "sim/life/store/chronicle.hpp"

#include "base/hash.hpp"

namespace thorp {
namespace {

/// Of an incident or a deed that no rule gives a weight.
constexpr float unruled_weight = 4;
/// After so long, an entry counts for half.
constexpr float fading_years = 10;
/// By so much, an entry counts for more if another comes of it.
constexpr float worth_of_a_cause = 3;
/// In the search for a cause.
constexpr uint32_t most_entries_searched = 128;

uint64_t hash_of_tag(PersonTag tag) { return scramble(static_cast<uint64_t>(tag)); }

} // namespace

Chronicle::Chronicle(const Content& content, const Clock& clock, People& people)
    : content_(content), clock_(clock), people_(people) {
    for (uint32_t row = 0; row < content.chronicle.entries.size(); ++row) {
        rules_by_key_.insert(hash_text(content.chronicle.entries[row].key), row);
    }
}

const EntryRule* Chronicle::rule_for(std::string_view kind) const {
    const Vector<EntryRule>& rules = content_.chronicle.entries;
    const uint32_t row = rules_by_key_.find(
        hash_text(kind), [&](uint32_t other) { return rules[other].key == kind; });
    return row != no_index ? &rules[row] : nullptr;
}

float Chronicle::weight_of(const ChronicleEntry& entry) const {
    const EntryRule* rule = rule_for(kind_of(entry));
    return rule != nullptr ? rule->weight : unruled_weight;
}

float Chronicle::years_in(Time span) const {
    const Calendar& calendar = content_.calendar;
    return calendar.hours_in(span) / (hours_per_day * static_cast<float>(calendar.days_per_year));
}

uint32_t Chronicle::row_of(EntryId id) const {
    const auto found = std::ranges::lower_bound(entries_, id, {}, &ChronicleEntry::id);
    return found != entries_.end() && found->id == id
               ? static_cast<uint32_t>(found - entries_.begin())
               : no_index;
}

uint32_t Chronicle::find_latest(PersonTag tag) const {
    return latest_.find(hash_of_tag(tag),
                        [&](uint32_t mark) { return entries_[mark / 2].people[mark % 2] == tag; });
}

uint32_t Chronicle::latest_of(PersonTag tag) const {
    const uint32_t mark = find_latest(tag);
    return mark != no_index ? mark / 2 : no_index;
}

void Chronicle::index(uint32_t row) {
    earlier_.push_back({no_index, no_index});
    for (uint32_t side = 0; side < 2; ++side) {
        const PersonTag tag = entries_[row].people[side];
        if (tag == PersonTag::nobody) {
            continue;
        }
        if (const uint32_t mark = find_latest(tag); mark != no_index) {
            earlier_[row][side] = mark / 2;
            latest_.erase(hash_of_tag(tag), mark);
        }
        latest_.insert(hash_of_tag(tag), 2 * row + side);
    }
}

EntryId Chronicle::find_cause(const ChronicleEntry& entry, const EntryRule& rule) const {
    const auto search = [&](PersonTag tag, std::span<const String> kinds, PersonTag with) {
        uint32_t row = kinds.empty() ? no_index : latest_of(tag);
        for (uint32_t searched = 0; row != no_index && searched < most_entries_searched &&
                                    years_in(entry.time - entries_[row].time) <= rule.within_years;
             ++searched) {
            if (entries_[row].concerns(with) && is_of(entries_[row], kinds)) {
                return entries_[row].id;
            }
            row = earlier_of(tag, row);
        }
        return EntryId::none;
    };
    const auto [who, other] = entry.people;
    EntryId cause = other != PersonTag::nobody ? search(who, rule.after, other) : EntryId::none;
    cause = cause != EntryId::none ? cause : search(who, rule.after_own, who);
    return cause != EntryId::none ? cause : search(other, rule.after_other, other);
}

void Chronicle::note_people(ChronicleEntry& entry) {
    std::array<uint8_t, 2> factions{no_row, no_row};
    for (size_t side = 0; side < 2; ++side) {
        if (const uint32_t slot = people_.find(entry.people[side]); slot != no_index) {
            people_[slot].is_chronicled = true;
            factions[side] = people_[slot].character.faction;
        }
    }
    entry.is_across = factions[0] != factions[1] && std::max(factions[0], factions[1]) != no_row;
}

EntryId Chronicle::record_at(Time time, const Happening& happening) {
    const EntryRule* rule = rule_for(happening.kind);
    const uint32_t most = content_.chronicle.most_entries;
    if ((rule != nullptr ? rule->weight == 0 : !happening.is_notable) || most == 0 ||
        happening.who == PersonTag::nobody || recorded_ == UINT32_MAX) {
        return EntryId::none;
    }
    ChronicleEntry entry{.id = EntryId{++recorded_},
                         .kind = people_.lexicon().word_for(happening.kind),
                         .subject = people_.lexicon().word_for(happening.subject),
                         .place = happening.place,
                         .time = entries_.empty() ? time : std::max(time, entries_.back().time),
                         .people = {happening.who, happening.other != happening.who
                                                       ? happening.other
                                                       : PersonTag::nobody},
                         .is_mistaken = happening.is_mistaken};
    if (entries_.size() >= most) {
        forget_all_but(size_t{most} * 3 / 4);
    }
    size_t causes = 0;
    for (const EntryId cause :
         {happening.because, cause_, rule != nullptr ? find_cause(entry, *rule) : EntryId::none}) {
        if (causes < entry.because.size() && cause != entry.because[0] &&
            row_of(cause) != no_index) {
            entry.because[causes++] = cause;
        }
    }
    note_people(entry);
    entries_.push_back(entry);
    index(count_of(entries_) - 1);
    return entry.id;
}

void Chronicle::forget_all_but(size_t count) {
    Vector<std::pair<float, uint32_t>> worths; // (worth, row)
    for (const ChronicleEntry& entry : entries_) {
        const float age = std::max(0.0F, years_in(clock_.calendar_now() - entry.time));
        worths.emplace_back(weight_of(entry) / (1 + age / fading_years), count_of(worths));
    }
    // A cause is kept with what came of it, unless that is far weightier.
    for (size_t row = entries_.size(); row-- > 0;) {
        for (const EntryId cause : entries_[row].because) {
            if (const uint32_t earlier = row_of(cause); earlier != no_index) {
                float& worth = worths[earlier].first;
                worth = std::clamp(worths[row].first, worth,
                                   worth_of_a_cause * weight_of(entries_[earlier]) + worth);
            }
        }
    }
    std::ranges::sort(worths);
    for (const auto& [worth, row] :
         std::span(worths).first(worths.size() - std::min(count, worths.size()))) {
        entries_[row].id = EntryId::none;
    }
    std::erase_if(entries_, [](const ChronicleEntry& entry) { return entry.id == EntryId::none; });
    earlier_.clear();
    latest_.clear();
    for (uint32_t row = 0; row < entries_.size(); ++row) {
        for (EntryId& cause : entries_[row].because) {
            cause = row_of(cause) != no_index ? cause : EntryId::none;
        }
        index(row);
    }
}

std::span<const ChronicleEntry> Chronicle::take_fresh() {
    if (taken_ == recorded_) {
        return {};
    }
    const EntryId last{std::exchange(taken_, recorded_)};
    return {std::ranges::upper_bound(entries_, last, {}, &ChronicleEntry::id), entries_.end()};
}

void Chronicle::describe_state(Archive& archive, uint32_t places) {
    const Word last_word{people_.lexicon().count()};
    archive.begin_record("chronicle");
    archive.field("recorded", recorded_);
    archive.list("entries", entries_, max_chronicle_entries, [&](ChronicleEntry& entry) {
        archive.begin_record({});
        archive.field("id", entry.id, EntryId{recorded_});
        archive.field("kind", entry.kind, last_word);
        archive.field("subject", entry.subject, last_word);
        archive.optional_index("place", entry.place, places);
        archive.field("time", entry.time, {-time_range.high, time_range.high});
        describe(archive, "who", entry.people[0]);
        describe(archive, "other", entry.people[1]);
        archive.field("cause", entry.because[0], entry.id);
        archive.field("second_cause", entry.because[1], entry.id);
        archive.field("is_mistaken", entry.is_mistaken);
        archive.field("is_across", entry.is_across);
        archive.end_record();
    });
    archive.end_record();
}

void Chronicle::reset_caches() {
    taken_ = recorded_;
    earlier_.clear();
    latest_.clear();
    for (uint32_t row = 0; row < entries_.size(); ++row) {
        const ChronicleEntry& entry = entries_[row];
        require(entry.id > (row > 0 ? entries_[row - 1].id : EntryId::none) &&
                    entry.people[0] != entry.people[1] && entry.people[0] != PersonTag::nobody,
                "an entry of the chronicle is out of place");
        index(row);
    }
}

void Chronicle::take_over(const Chronicle& old, const Translation& translation) {
    entries_ = old.entries_;
    recorded_ = old.recorded_;
    for (ChronicleEntry& entry : entries_) {
        translation.places.apply(entry.place);
    }
    forget_all_but(content_.chronicle.most_entries);
}

} // namespace thorp
