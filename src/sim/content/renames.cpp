#include "sim/content/renames.hpp"

#include "sim/content/table_reader.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// One file's mention of something that has a key.
struct Keyed {
    String table;
    String key;
    Node* entry = nullptr; ///< Null for a zone or a link that the game has built.
    size_t layer = 0;
    /// In a list that a later file can only give again whole: that list.
    const Node* whole_list = nullptr;

    [[nodiscard]] auto name() const { return std::tie(table, key); }
};

/// An entry's claim to a former key.
struct Claimed {
    String table;
    String former;
    String key;
    const Node* was = nullptr;
    size_t layer = 0;

    [[nodiscard]] auto name() const { return std::tie(table, former); }
};

/// Whatever has the wrong form is passed over here, and refused by its reader.
Node* part_of(Node& table, std::string_view name) {
    return table.type == Node::Type::table ? const_cast<Node*>(table.find(name)) : nullptr;
}

std::span<Node> parts_of(Node& table, std::string_view name, Node::Type type = Node::Type::list) {
    Node* part = part_of(table, name);
    return part != nullptr && part->type == type ? std::span(part->children) : std::span<Node>();
}

std::string_view written_key(Node& entry) {
    const Node* key = part_of(entry, "key");
    return key != nullptr ? std::string_view(key->string) : std::string_view();
}

std::span<const Node> keys_in(const Node& was) {
    if (was.children.size() > max_former_keys) {
        was.fail("'was' may have up to ", max_former_keys, " keys");
    }
    if (was.type != Node::Type::list && was.type != Node::Type::text) {
        was.fail("'was' must be a key in quotes, or a list of them");
    }
    return was.type == Node::Type::list ? was.as_list() : std::span(&was, 1);
}

/// Everything with a key, by table, key and layer.
class KeyedEntries {
public:
    KeyedEntries(std::span<Node> documents, const LevelSource& level) {
        for (const ZoneSource& zone : level.zones()) {
            all.push_back({"zone", zone.key});
        }
        for (const LinkSource& link : level.links()) {
            all.push_back({"link", link.key});
        }
        first_zone_ = level.zones().empty() ? String() : level.zones()[0].key;
        for (Node& document : documents) {
            list_document(document);
            ++layer_;
        }
        std::sort(all.begin(), all.end(), [](const Keyed& a, const Keyed& b) {
            return std::tie(a.table, a.key, a.layer) < std::tie(b.table, b.key, b.layer);
        });
    }

    /// Its earliest mention, or null.
    [[nodiscard]] const Keyed* find(const String& table, const String& key) const {
        const auto found = std::partition_point(all.begin(), all.end(), [&](const Keyed& keyed) {
            return keyed.name() < std::tie(table, key);
        });
        return found != all.end() && found->name() == std::tie(table, key) ? &*found : nullptr;
    }

    Vector<Keyed> all;
    Vector<Node*> replaced; ///< The entries of lists that a later file has given again.

private:
    void add(std::string_view table, std::string_view key, Node& entry,
             const Node* whole_list = nullptr) {
        if (!key.empty()) {
            all.push_back({String(table), String(key), &entry, layer_, whole_list});
        }
    }

    void list_whole(Node& owner, std::string_view owner_key, std::string_view list) {
        const Node* whole_list = part_of(owner, list);
        if (whole_list == nullptr) {
            return;
        }
        const String table = table_in(owner_key, list);
        std::erase_if(all, [&](const Keyed& keyed) {
            const bool is_replaced = keyed.whole_list != nullptr && keyed.table == table;
            if (is_replaced) {
                replaced.push_back(keyed.entry);
            }
            return is_replaced;
        });
        for (Node& entry : parts_of(owner, list)) {
            add(table, written_key(entry), entry, whole_list);
        }
    }

    void list_zone(Node& zone, std::string_view key) {
        first_zone_ = first_zone_.empty() ? String(key) : first_zone_;
        add("zone", key, zone);
        const auto list_streets = [&](Node& storey) {
            for (Node& street : parts_of(storey, "lane")) {
                add("lane", written_key(street), street);
            }
        };
        list_streets(zone);
        std::ranges::for_each(parts_of(zone, "storey"), list_streets);
    }

    void list_entry(std::string_view table, Node& entry) {
        const std::string_view key = written_key(entry);
        if (table == "zone") {
            list_zone(entry, key);
            return;
        }
        add(table, key, entry);
        if (table == "thing_kind") {
            list_whole(entry, key, "states");
            list_whole(entry, key, "verbs");
        } else if (table == "faction_kind") {
            list_whole(entry, key, "decisions");
        }
    }

    void list_document(Node& document) {
        if (Node* level = part_of(document, "level")) {
            const String own(written_key(*level).empty() ? "town" : written_key(*level));
            list_zone(*level, first_zone_.empty() ? own : String(first_zone_));
        }
        if (Node* calendar = part_of(document, "calendar")) {
            list_whole(*calendar, "calendar", "seasons");
        }
        for (Node& variable : parts_of(document, "variables", Node::Type::table)) {
            add("variable", variable.key, variable);
        }
        for (Node& list : document.children) {
            for (Node& entry : list.type == Node::Type::list && list.key != "map"
                                   ? std::span(list.children)
                                   : std::span<Node>()) {
                list_entry(list.key, entry);
            }
        }
    }

    String first_zone_;
    size_t layer_ = 0;
};

/// Sorted by table and former key. A later file's `was` replaces an earlier one's.
Vector<Claimed> claims_of(const KeyedEntries& entries) {
    Vector<Claimed> claims;
    const Keyed* last = nullptr;
    size_t before_last = 0;
    for (const Keyed& keyed : entries.all) {
        const Node* was = keyed.entry != nullptr ? part_of(*keyed.entry, "was") : nullptr;
        if (was == nullptr) {
            continue;
        }
        claims.resize(last != nullptr && last->name() == keyed.name() ? before_last
                                                                      : claims.size());
        last = &keyed;
        before_last = claims.size();
        for (const Node& former : keys_in(*was)) {
            claims.push_back({keyed.table, former.as_key(), keyed.key, was, keyed.layer});
        }
    }
    std::sort(claims.begin(), claims.end(), [](const Claimed& a, const Claimed& b) {
        return std::tie(a.table, a.former, a.key) < std::tie(b.table, b.former, b.key);
    });
    return claims;
}

/// A new place or person may take a key that another has given up. Saves then go by the key. Of two
/// that claim one former key, the first gets what a save has.
bool may_reuse_keys(std::string_view table) { return table == "place" || table == "person"; }

bool stands_alone(const Keyed& keyed) {
    constexpr std::array<std::string_view, 3> starts{"at", "home", "schedule"};
    return keyed.whole_list != nullptr ||
           (may_reuse_keys(keyed.table) && std::ranges::any_of(starts, [&](std::string_view field) {
                return part_of(*keyed.entry, field) != nullptr;
            }));
}

void check_claims(const KeyedEntries& entries) {
    const Vector<Claimed> claims = claims_of(entries);
    const Claimed* last = nullptr;
    for (const Claimed& claim : claims) {
        if (last != nullptr && last->name() == claim.name() && last->key != claim.key &&
            !may_reuse_keys(claim.table)) {
            claim.was->fail("'was' is ambiguous: ", claim.table, " '", claim.key, "' and '",
                            last->key, "' (", last->was->where(), ") both say that they were '",
                            claim.former, "'");
        }
        const Keyed* holder = entries.find(claim.table, claim.former);
        if (holder != nullptr && claim.former != claim.key && !may_reuse_keys(claim.table)) {
            claim.was->fail("'was' is ambiguous: ", claim.table, " '", claim.key, "' was '",
                            claim.former, "', which ",
                            holder->entry != nullptr ? holder->entry->where() : String("the level"),
                            " still has. Remove that one, or give it another key");
        }
        last = &claim;
    }
}

void drop_was(Node* entry) {
    if (entry != nullptr && entry->type == Node::Type::table) {
        std::erase_if(entry->children, [](const Node& field) { return field.key == "was"; });
    }
}

/// A `[[link]]` with nothing but a key and a `was` speaks of a link that the game has built.
void drop_bare_links(Node& document, const KeyIndex& built) {
    if (Node* links = part_of(document, "link")) {
        std::erase_if(links->children, [&](Node& link) {
            return link.children.size() == 1 && built.find(written_key(link)) != no_index;
        });
    }
}

} // namespace

String table_in(std::string_view owner, std::string_view list) { return concat(owner, ".", list); }

std::span<const String> Renames::written(std::string_view table, std::string_view key) const {
    const auto name_of = [](const Entry& entry) {
        return std::pair<std::string_view, std::string_view>(entry.table, entry.key);
    };
    const std::pair wanted(table, key);
    const auto found =
        std::partition_point(entries_.begin(), entries_.end(),
                             [&](const Entry& entry) { return name_of(entry) < wanted; });
    return found != entries_.end() && name_of(*found) == wanted ? std::span(found->was)
                                                                : std::span<const String>();
}

Vector<String> Renames::former_keys(std::string_view table, std::string_view key) const {
    const std::span<const String> own = written(table, key);
    Vector<String> keys(own.begin(), own.end());
    if (const size_t dash = key.find_last_not_of("0123456789");
        table == "place" && dash != std::string_view::npos && key[dash] == '-') {
        for (const String& street : written("lane", key.substr(0, dash))) {
            keys.push_back(concat(street, key.substr(dash)));
        }
    }
    return keys;
}

bool Renames::was(std::string_view table, std::string_view key, std::string_view former) const {
    const Vector<String> keys = former_keys(table, key);
    return std::find(keys.begin(), keys.end(), former) != keys.end();
}

void describe_was(TableReader& keys) {
    keys.add("was", "Its former key, or all of them with the oldest first, so that saves and mods "
                    "outlast a renaming.")
        .of(types::either(types::key, types::list_of(types::key, 0, max_former_keys)));
}

void follow_renames(std::span<Node> documents, const LevelSource& level) {
    const KeyedEntries entries(documents, level);
    for (const Claimed& claim : claims_of(entries)) {
        const Keyed* first = entries.find(claim.table, claim.former);
        bool is_in_use = false;
        for (const Keyed& keyed : first != nullptr
                                      ? std::span(entries.all).subspan(first - entries.all.data())
                                      : std::span<const Keyed>()) {
            if (keyed.name() != claim.name()) {
                break;
            }
            if (keyed.layer <= claim.layer || is_in_use || stands_alone(keyed)) {
                const Node* removal =
                    keyed.entry != nullptr ? part_of(*keyed.entry, "remove") : nullptr;
                is_in_use = removal == nullptr || removal->value == 0;
            } else if (claim.table == "variable") {
                keyed.entry->key = claim.key;
            } else if (Node* key = part_of(*keyed.entry, "key")) {
                key->string = claim.key;
            }
        }
    }
}

Renames take_renames(std::span<Node> documents, const LevelSource& level) {
    const KeyedEntries entries(documents, level);
    check_claims(entries);
    Vector<Renames::Entry> renames;
    Vector<Node*> inner = entries.replaced;
    Vector<Node*> outer;
    for (const Keyed& keyed : entries.all) {
        const Node* was = keyed.entry != nullptr ? part_of(*keyed.entry, "was") : nullptr;
        if (was == nullptr) {
            continue;
        }
        if (renames.empty() || std::tie(renames.back().table, renames.back().key) != keyed.name()) {
            renames.push_back({keyed.table, keyed.key, {}});
        }
        renames.back().was.clear();
        for (const Node& former : keys_in(*was)) {
            renames.back().was.push_back(former.as_key());
        }
        (keyed.whole_list != nullptr || keyed.table == "lane" ? inner : outer)
            .push_back(keyed.entry);
    }
    // Taking out a field moves the others, and so the entries inside those go first.
    std::ranges::for_each(inner, drop_was);
    std::ranges::for_each(outer, drop_was);
    const KeyIndex built(keys_of(level.links()), "link");
    for (Node& document : documents) {
        drop_bare_links(document, built);
    }
    return Renames(std::move(renames));
}

} // namespace thorp
