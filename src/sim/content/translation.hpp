// How the rows and positions of a town's files carry over to those of a patched version.
#pragma once

#include "base/json_writer.hpp"
#include "sim/content/content.hpp"

namespace thorp {

/// What a patch has done to a running town.
class PatchReport {
public:
    static constexpr size_t most_entries = 10000;

    /// `change` is "added", "dropped", "moved", "renamed" or "changed".
    void note(std::string_view change, std::string_view what, std::string_view key);
    [[nodiscard]] String json() const;

private:
    Vector<std::array<String, 3>> entries_;
    uint64_t left_out_ = 0;
};

/// For each row of a table, its row after the patch; `no_index` if it is gone.
class RowMap {
public:
    RowMap() = default;
    /// An entry is matched by its key, or else by the latest key that it `was`.
    template <class Entry>
    RowMap(const Vector<Entry>& before, const Vector<Entry>& after, std::string_view table,
           const Renames& renames, PatchReport& report)
        : rows(before.size(), no_index), earlier(after.size(), no_index) {
        match_keys(keys_of(before), keys_of(after), table, renames, report);
    }

    /// For state that holds a key as text. Any key that is not renamed is kept.
    [[nodiscard]] const String& key_after(const String& key) const;
    [[nodiscard]] bool renames_any() const { return !renamed_.empty(); }

    [[nodiscard]] uint32_t operator()(uint32_t row) const {
        return row < rows.size() ? rows[row] : no_index;
    }
    [[nodiscard]] bool drops(uint32_t row) const {
        return row != no_index && (*this)(row) == no_index;
    }
    void apply(uint32_t& row) const { row = (*this)(row); }

    template <class Set> [[nodiscard]] Set of_set(Set set) const {
        Set result = 0;
        for (uint32_t row = 0; row < rows.size(); ++row) {
            result |= (set >> row & 1U) != 0 && rows[row] != no_index ? Set{1} << rows[row] : 0;
        }
        return result;
    }
    /// For values that are kept by row. Those of new rows are left as `after` has them.
    template <class Values>
    [[nodiscard]] Values of_values(const Values& before, Values after = {}) const {
        for (uint32_t row = 0; row < rows.size(); ++row) {
            if (rows[row] != no_index) {
                after[rows[row]] = before[row];
            }
        }
        return after;
    }

    /// False if there is no such row, or it is taken.
    bool match(uint32_t before, uint32_t after);

    Vector<uint32_t> rows;
    Vector<uint32_t> earlier; ///< The other way round.

private:
    using Keys = Vector<std::string_view>;

    void match_keys(const Keys& before, const Keys& after, std::string_view table,
                    const Renames& renames, PatchReport& report);

    Vector<std::pair<String, String>> renamed_; // (before, after), sorted.
};

struct Translation {
    /// `now` is the time at which the patch takes effect.
    Translation(const Content& old_content, const Content& new_content, Time now,
                PatchReport& patch_report);

    /// One in a zone that is gone comes to lie in the middle of the first.
    [[nodiscard]] Position operator()(const Position& position) const;
    [[nodiscard]] Point shift_of(uint32_t old_zone) const;
    /// The names that admit those whom a lock's names did. One name may have meant several things,
    /// of which only some are renamed.
    [[nodiscard]] Vector<String> keyholders(const Vector<String>& names) const;
    /// Whether a lock's names differ only as far as what they name is renamed.
    [[nodiscard]] bool are_same_keyholders(const Vector<String>& names,
                                           const Vector<String>& later) const;
    /// For the subject of a memory that a file or the game has given: a person or a place.
    [[nodiscard]] const String& subject_after(const String& subject) const;
    /// In the keys of the new files, but for the other person of a tie or an opinion.
    [[nodiscard]] Fact operator()(Fact fact) const;
    /// The row that a key of the old files has among the states or the verbs of a new kind.
    [[nodiscard]] uint32_t state_after(uint32_t kind, std::string_view key) const;
    [[nodiscard]] uint32_t verb_after(uint32_t kind, std::string_view key) const;
    [[nodiscard]] uint32_t day(uint32_t old_day) const {
        return old_day != no_index
                   ? static_cast<uint32_t>(std::max<int64_t>(0, old_day + day_shift))
                   : no_index;
    }

    const Content& before;
    const Content& after;
    PatchReport& report;
    RowMap zones;
    RowMap links;
    RowMap needs;
    RowMap goods;
    RowMap activities;
    RowMap place_kinds;
    RowMap jobs;
    RowMap cultures;
    RowMap thing_kinds;
    RowMap ages;
    RowMap traits;
    RowMap interests;
    RowMap abilities;
    RowMap skills;
    RowMap memories;
    RowMap reasons;
    RowMap factions;
    RowMap incident_kinds;
    RowMap recipes;
    RowMap statuses;
    RowMap offices;
    RowMap deeds;
    RowMap patterns; ///< Those that have names of their own.
    RowMap incidents;
    RowMap variables;
    RowMap ships;
    RowMap gatherings;
    RowMap cast;
    RowMap things;
    RowMap places; ///< Of the files, until Places has taken over. Then it has every row, and drops
                   ///< none.
    int64_t day_shift = 0; ///< If the calendar has changed, today has another number.
    int64_t hour_shift = 0;
    /// The tags that people have, and the keys of those whom the game has added. Sorted.
    Vector<String> own_names;
};

/// What has come of play stands, unless the patch changes the value that it began from.
template <class Value>
Value merged(const Value& played, const Value& written_before, const Value& written_after) {
    return written_before == written_after ? played : written_after;
}

/// Likewise, switch by switch.
inline SystemSet merged(SystemSet played, SystemSet written_before, SystemSet written_after) {
    const uint32_t changed = written_before.bits ^ written_after.bits;
    return {(played.bits & ~changed) | (written_after.bits & changed)};
}

inline Shared<Labels> merged(const Shared<Labels>& played, const Shared<Labels>& written_before,
                             const Shared<Labels>& written_after) {
    const auto tags_of = [](const Shared<Labels>& labels) {
        return labels != nullptr ? labels->tags : Vector<String>();
    };
    return tags_of(written_before) == tags_of(written_after) &&
                   number_of(written_before) == number_of(written_after)
               ? played
               : written_after;
}

} // namespace thorp
