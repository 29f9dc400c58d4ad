#include "sim/life/store/roll.hpp"

namespace thorp {
namespace {

uint64_t hash_of(PersonTag tag) { return scramble(static_cast<uint64_t>(tag)); }

} // namespace

void Roll::add(Departed departed) {
    if (records_.size() == max_departed) {
        records_.erase(records_.begin(), records_.begin() + max_departed / 4);
        reset_caches();
    }
    records_.push_back(std::move(departed));
    index(count_of(records_) - 1);
}

void Roll::index(uint32_t row) {
    const Departed& departed = records_[row];
    by_id_.insert(scramble(departed.id.bits()), row);
    // Someone can leave many times, and the latest counts.
    if (const Departed* earlier = find(departed.tag)) {
        by_tag_.erase(hash_of(departed.tag), static_cast<uint32_t>(earlier - records_.data()));
    }
    by_tag_.insert(hash_of(departed.tag), row);
    if (!departed.has_lost_key) {
        by_key_.insert(hash_text(departed.key), row);
    }
}

uint32_t Roll::row_of_key(std::string_view key) const {
    return by_key_.find(hash_text(key), [&](uint32_t row) { return records_[row].key == key; });
}

void Roll::release_key(std::string_view key) {
    if (const uint32_t row = row_of_key(key); row != no_index) {
        records_[row].has_lost_key = true;
        by_key_.erase(hash_text(key), row);
    }
}

const Departed* Roll::find(PersonTag tag) const {
    const uint32_t found =
        by_tag_.find(hash_of(tag), [&](uint32_t row) { return records_[row].tag == tag; });
    return found != no_index ? &records_[found] : nullptr;
}

const Departed* Roll::find_dead(const PersonRef& who) const {
    const auto has_id = [&](uint32_t row) { return records_[row].id == who.id; };
    const uint32_t row =
        who.id.generation != 0 ? by_id_.find(scramble(who.id.bits()), has_id) : row_of_key(who.key);
    return row != no_index && records_[row].is_dead ? &records_[row] : nullptr;
}

void Roll::describe_state(Archive& archive, uint32_t words) {
    archive.list("departed", records_, max_departed, [&](Departed& departed) {
        archive.begin_record({});
        archive.record("id", departed.id);
        archive.key("key", departed.key);
        archive.record("name", departed.name, words);
        archive.list("kin", departed.kin, max_feelings,
                     [&](PersonTag& tag) { describe(archive, {}, tag); });
        if (archive.has_format(2)) {
            describe(archive, "tag", departed.tag);
            archive.field("sex", departed.sex, Sex::male);
            archive.field("is_dead", departed.is_dead);
            archive.field("has_lost_key", departed.has_lost_key);
            archive.field("age_days", departed.age_days);
            archive.field("left_day", departed.left_day);
            archive.record("descent", departed.descent);
            archive.field("arrival_age_days", departed.arrival_age_days);
            archive.optional_index("wedding_age_days", departed.wedding_age_days, no_index);
            describe(archive, "spouse", departed.spouse);
            archive.field("home", departed.home, Word{words});
            archive.field("job", departed.job, Word{words});
            archive.field("is_traveller", departed.is_traveller);
            archive.field("is_player", departed.is_player);
        }
        archive.end_record();
    });
}

void Roll::reset_caches() {
    by_tag_.clear();
    by_id_.clear();
    by_key_.clear();
    for (uint32_t row = 0; row < records_.size(); ++row) {
        index(row);
    }
}

} // namespace thorp
