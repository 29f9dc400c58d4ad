#include "sim/content/table_reader.hpp"

#include "sim/content/layers.hpp"
#include "sim/content/renames.hpp"

namespace thorp {

static_assert(types::key.high == max_key_bytes);
static_assert(ValueType::unbounded <= far_away);

KeyReader& KeyReader::needed(bool is_needed) {
    info_.is_needed = is_needed;
    return *this;
}

KeyReader& KeyReader::by_default(std::string_view words) {
    info_.otherwise = words;
    return *this;
}

Given KeyReader::of(const ValueType& type) {
    if (listener_ != nullptr) {
        listener_->describe_key(info_, type);
    }
    const Given given = peek();
    if (table_ != nullptr && info_.is_needed) {
        static_cast<void>(given.need());
    }
    return given;
}

Given KeyReader::number(float& target, Range<float> range, std::string_view unit) {
    info_.usual = double{target};
    const Given given = of(types::number(range.low, range.high, unit));
    target = given ? given->as_float(range) : target;
    return given;
}

Given KeyReader::number(double& target, Range<double> range, std::string_view unit) {
    info_.usual = target;
    const Given given = of(types::number(range.low, range.high, unit));
    target = given ? given->as_number(range) : target;
    return given;
}

Given KeyReader::count(uint32_t& target, Range<uint32_t> range, std::string_view unit) {
    info_.usual = static_cast<double>(target);
    const Given given = of(types::whole(range.low, range.high, unit));
    target = given ? given->as_count(range) : target;
    return given;
}

Given KeyReader::flag(bool& target) {
    info_.usual = target;
    const Given given = of(types::boolean);
    target = given ? given->as_boolean() : target;
    return given;
}

Given KeyReader::text(String& target) {
    if (!target.empty()) {
        info_.usual = std::string_view(target);
    }
    const Given given = of(types::key);
    if (given) {
        target = given->as_key();
    }
    return given;
}

Given KeyReader::texts(Vector<String>& target, uint32_t most) {
    const Given given = of(types::list_of(types::key, 0, most));
    if (given) {
        target.clear();
    }
    for (const Node& item : given.items()) {
        if (target.size() == most) {
            item.fail("'", info_.name, "' may have up to ", most, " entries");
        }
        target.push_back(item.as_key());
    }
    return given;
}

Given KeyReader::row(uint32_t& target, const KeyIndex& entries, std::string_view table) {
    const Given given = of(types::key_of(table));
    target = given ? entries.look_up(*given) : target;
    return given;
}

KeyReader& KeyReader::mentions(const TableInfo& info, StateKeys state_keys) {
    if (listener_ == nullptr) {
        return *this;
    }
    listener_->begin_table(info);
    TableReader keys(*listener_);
    state_keys(keys);
    // These two are taken out of the documents before any table is read.
    if (info.kind != TableInfo::Kind::plain) {
        describe_was(keys);
    }
    if (info.kind == TableInfo::Kind::layered) {
        describe_remove(keys);
    }
    listener_->end_table();
    return *this;
}

Given KeyReader::table(const TableInfo& info, StateKeys state_keys) {
    const Given given = mentions(info, state_keys).of(types::table_named(info.name));
    if (given && info.others != nullptr) {
        TableReader keys(*given);
        state_keys(keys);
    } else if (given) {
        read_table(*given, state_keys);
    }
    return given;
}

Given KeyReader::tables(const TableInfo& info, StateKeys state_keys, double fewest, double most) {
    const Given given =
        mentions(info, state_keys).of(types::list_of(types::table_named(info.name), fewest, most));
    for (const Node& item : given.items()) {
        read_table(item, state_keys);
    }
    return given;
}

KeyReader TableReader::add(std::string_view name, std::string_view help) {
    if (names_ != nullptr) {
        names_->push_back(name);
    }
    if (listener_ != nullptr) {
        listener_->add_key(name);
    }
    return {node_, listener_, {name, help}};
}

KeyReader TableReader::add_own_key() {
    return add("key", "The name by which files, commands and saves refer to it.").needed();
}

void read_table(const Node& table, StateKeys state_keys) {
    Vector<std::string_view> names;
    TableReader lister(names);
    state_keys(lister);
    table.allow_only(names);
    TableReader reader(table);
    state_keys(reader);
}

} // namespace thorp
