// A record is described once, as a function `describe(Archive&, Record&)` that names its fields.
// Running that description with different archives saves, loads, checks, hashes or dumps it.
#pragma once

#include "base/ids.hpp"
#include "base/maths.hpp"
#include "base/outline.hpp"
#include "base/sparse.hpp"

#include <concepts>
#include <limits>
#include <string_view>
#include <type_traits>

namespace thorp {

/// The values that a field may hold, both ends included. Anything else is refused by name.
template <class Value> struct Range {
    Value low;
    Value high;
};

constexpr Range<float> any_finite{-far_away, far_away};

class Archive {
public:
    enum class Use : uint8_t { writing, reading, hashing };

    explicit Archive(Use use) : use_(use) {}
    virtual ~Archive() = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    [[nodiscard]] bool is_reading() const { return use_ == Use::reading; }

    /// Whether the data has what was added in this format of saves. A description that gains a
    /// field asks this, and gives the field a value of its own if not.
    [[nodiscard]] bool has_format(uint32_t format) const { return format <= format_; }
    /// For reading an older save.
    void set_format(uint32_t format) { format_ = format; }

    /// A writer may leave a gap for the one part of the state that is too large to write while the
    /// simulation waits.
    [[nodiscard]] virtual bool leaves_gap() { return false; }

    template <std::integral Whole>
    void field(std::string_view name, Whole& value,
               std::type_identity_t<Range<Whole>> range = all<Whole>()) {
        if constexpr (std::is_same_v<Whole, uint64_t>) {
            bits(name, value);
        } else {
            auto wide = static_cast<int64_t>(value);
            whole(name, wide, {static_cast<int64_t>(range.low), static_cast<int64_t>(range.high)});
            store(value, static_cast<Whole>(wide));
        }
    }

    /// An enumeration that runs from 0 to `last`.
    template <class Enum>
        requires std::is_enum_v<Enum>
    void field(std::string_view name, Enum& value, Enum last) {
        auto wide = static_cast<int64_t>(value);
        whole(name, wide, {0, static_cast<int64_t>(last)});
        store(value, static_cast<Enum>(wide));
    }

    void field(std::string_view name, float& value, Range<float> range = any_finite) {
        real(name, value, range);
    }

    /// An index into a table of `count` rows, or `no_index`.
    void optional_index(std::string_view name, uint32_t& index, size_t count) {
        int64_t wide = index == no_index ? -1 : int64_t{index};
        whole(name, wide, {-1, static_cast<int64_t>(count) - 1});
        store(index, static_cast<uint32_t>(wide));
    }

    /// An index into a table of `count` rows.
    void index(std::string_view name, uint32_t& index, size_t count) {
        int64_t wide = index;
        whole(name, wide, {0, static_cast<int64_t>(count) - 1});
        store(index, static_cast<uint32_t>(wide));
    }

    /// A time, or `never`, which as a plain field would take ten bytes.
    void optional_time(std::string_view name, Time& time) {
        constexpr Time latest = Time{1} << 48U;
        Time stored = time == never ? -1 : time;
        whole(name, stored, {-1, latest});
        store(time, stored < 0 ? never : stored);
    }

    /// The name of a person, place or thing; see `is_key`.
    void key(std::string_view name, String& value);

    /// Tickets are saved but not hashed. They never decide anything, and two equal towns may have
    /// been sent different numbers of commands.
    void ticket(std::string_view name, Ticket& value) {
        if (use_ != Use::hashing) {
            bits(name, value);
        }
    }

    /// A record that has a `describe` of its own, which may want `context`.
    template <class Record, class... Context>
    void record(std::string_view name, Record& value, const Context&... context) {
        begin_record(name);
        describe(*this, value, context...);
        end_record();
    }

    /// A list whose items are described by `describe_item(item)`.
    template <class Item, class DescribeItem>
    void list(std::string_view name, Vector<Item>& items, size_t most,
              const DescribeItem& describe_item) {
        size_t count = items.size();
        begin_list(name, count, most);
        if (is_reading()) {
            items.clear();
        }
        for (size_t item = 0; item < count; ++item) {
            // Growing item by item keeps a false count from claiming memory that no data backs.
            describe_item(is_reading() ? items.emplace_back() : items[item]);
        }
        end_list();
    }

    template <class Item, class... Context>
    void records(std::string_view name, Vector<Item>& items, size_t most,
                 const Context&... context) {
        list(name, items, most, [&](Item& item) { record({}, item, context...); });
    }

    /// An immutable record that may be absent. It is stored by value, however many share it.
    template <class Record, class... Context>
    void shared(std::string_view name, Shared<Record>& value, const Context&... context) {
        size_t count = value != nullptr ? 1 : 0;
        begin_list(name, count, 1);
        if (is_reading()) {
            value = nullptr;
        }
        if (count == 1 && is_reading()) {
            Record loaded;
            record({}, loaded, context...);
            value = share(std::move(loaded));
        } else if (count == 1) {
            record({}, const_cast<Record&>(*value), context...); // Only a reader ever stores.
        }
        end_list();
    }

    template <class Record, class... Context>
    void sparse(std::string_view name, Sparse<Record>& value, const Context&... context) {
        size_t count = value.is_edited() ? 1 : 0;
        begin_list(name, count, 1);
        if (is_reading()) {
            value = {};
        }
        if (count == 1) {
            record({}, value.edit(), context...);
        }
        end_list();
    }

    virtual void text(std::string_view name, String& value, size_t most_bytes) = 0;
    virtual void blob(std::string_view name, Bytes& value, size_t most_bytes) = 0;
    virtual void begin_record(std::string_view /*name*/) {}
    virtual void end_record() {}
    virtual void begin_list(std::string_view name, size_t& count, size_t most) = 0;
    virtual void end_list() {}

protected:
    virtual void whole(std::string_view name, int64_t& value, Range<int64_t> range) = 0;
    virtual void bits(std::string_view name, uint64_t& value) = 0;
    virtual void real(std::string_view name, float& value, Range<float> range) = 0;

private:
    template <class Whole> static constexpr Range<Whole> all() {
        return {std::numeric_limits<Whole>::min(), std::numeric_limits<Whole>::max()};
    }

    template <class Value> void store(Value& target, Value value) const {
        if (is_reading()) {
            target = value;
        }
    }

    Use use_;
    uint32_t format_ = UINT32_MAX;
};

void describe(Archive& archive, Vec2& vector);
void describe(Archive& archive, Point& point);
void describe(Archive& archive, Position& position, size_t zone_count);
void describe(Archive& archive, PersonId& id);

} // namespace thorp
