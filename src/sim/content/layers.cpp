#include "sim/content/layers.hpp"

#include "base/hash.hpp"
#include "sim/content/table_reader.hpp"

namespace thorp {

namespace {

constexpr std::array<std::string_view, 7> merged_tables{"place",     "thing",    "link", "person",
                                                        "gathering", "incident", "lane"};

/// Where an entry is only mentioned, so that whatever mentions it can do without it.
struct Mention {
    std::string_view table;
    std::array<std::string_view, 6> fields;
};
constexpr std::array<Mention, 13> mentions{{
    {"activity", {"appeal", "offers", "from", "likes", "dislikes", "otherwise"}},
    {"need", {"meets", "needs"}},
    {"job", {"jobs"}},
    {"good", {"makes", "stock", "keeps", "sells", "carries"}},
    {"recipe", {"recipes"}},
    {"status", {"statuses", "then"}},
    {"place_kind", {"buildings"}},
    {"trait", {"traits", "opposite", "trait"}},
    {"interest", {"interests"}},
    {"ability", {"abilities", "ability"}},
    {"skill", {"skills"}},
    {"faction", {"factions", "faction"}},
    {"person", {"ties", "known_to", "owner", "holder", "heir"}},
}};

Node* child_of(Node& table, std::string_view name) {
    return table.type == Node::Type::table ? const_cast<Node*>(table.find(name)) : nullptr;
}

/// Empty unless it is a table with one.
std::string_view key_of(const Node& entry) {
    const Node* key = entry.type == Node::Type::table ? entry.find("key") : nullptr;
    return key != nullptr ? std::string_view(key->string) : std::string_view();
}

/// Calls `visit(list)` for each list of keyed entries in a document, the streets of its zones
/// included.
template <class Document, class Visit> void for_lists(Document& document, const Visit& visit) {
    const auto visit_streets = [&](Document& zone) {
        for (Document& child : zone.children) {
            if (child.key == "lane" && child.type == Node::Type::list) {
                visit(child);
            }
        }
    };
    for (Document& child : document.children) {
        if (child.key == "level") {
            visit_streets(child);
        } else if (child.type == Node::Type::list) {
            visit(child);
        }
        for (Document& zone :
             child.key == "zone" ? std::span(child.children) : std::span<Document>()) {
            visit_streets(zone);
        }
    }
}

void drop_mentions(Node& node, const Mention& mention, std::string_view key) {
    const auto is_mention = [&](const Node& field) {
        return node.type == Node::Type::table &&
               std::find(mention.fields.begin(), mention.fields.end(), field.key) !=
                   mention.fields.end();
    };
    std::erase_if(node.children, [&](const Node& field) {
        return is_mention(field) && field.type == Node::Type::text && field.string == key;
    });
    for (Node& field : node.children) {
        if (!is_mention(field)) {
            drop_mentions(field, mention, key);
            continue;
        }
        std::erase_if(field.children, [&](const Node& item) {
            const Node* with = item.type == Node::Type::table ? item.find("with") : nullptr;
            return (field.type == Node::Type::table
                        ? item.key
                        : (with != nullptr ? *with : item).string) == key;
        });
    }
}

bool is_removal(const Node& entry) {
    const Node* flag = entry.type == Node::Type::table ? entry.find("remove") : nullptr;
    return flag != nullptr && flag->as_boolean();
}

/// `gone` lists what has been removed so far. Two mods may well remove the same entry.
void remove_from(std::span<Node> earlier, const Node& removal, Vector<String>& gone) {
    removal.allow_only({"key", "remove"});
    const String& key = removal.need("key").as_key();
    size_t removed = 0;
    for (Node& document : earlier) {
        for_lists(document, [&](Node& list) {
            removed += std::erase_if(list.children, [&](const Node& entry) {
                return list.key == removal.key && key_of(entry) == key;
            });
        });
        for (const Mention& mention : mentions) {
            if (mention.table == removal.key) {
                drop_mentions(document, mention, key);
            }
        }
    }
    String name = concat(removal.key, " ", key);
    if (removed > 0) {
        gone.push_back(std::move(name));
    } else if (std::find(gone.begin(), gone.end(), name) == gone.end()) {
        removal.fail("there is no ", removal.key, " '", key, "' to remove");
    }
}

/// The entries of the earlier documents that a later one can change.
class Originals {
public:
    explicit Originals(std::span<Node> earlier) {
        for (Node& document : earlier) {
            for_lists(document, [&](Node& list) {
                for (Node& entry : list.children) {
                    if (std::find(merged_tables.begin(), merged_tables.end(), list.key) !=
                        merged_tables.end()) {
                        index_.insert(hash_text(key_of(entry)), count_of(entries_));
                        entries_.push_back(&entry);
                    }
                }
            });
        }
    }

    /// False if there is no original.
    bool take_in(const Node& change) {
        const uint32_t row = index_.find(hash_text(key_of(change)), [&](uint32_t other) {
            return entries_[other]->key == change.key &&
                   key_of(*entries_[other]) == key_of(change) && !key_of(change).empty();
        });
        for (const Node& field : row != no_index ? change.as_table() : std::span<const Node>()) {
            if (Node* before = child_of(*entries_[row], field.key)) {
                *before = field;
            } else {
                entries_[row]->children.push_back(field);
            }
        }
        return row != no_index;
    }

private:
    Vector<Node*> entries_;
    HashIndex index_;
};

struct Assignment {
    String path;
    size_t order = 0;
    const Node* value = nullptr;
};

void list_assignments(const Node& table, const String& path, Vector<Assignment>& assignments) {
    for (const Node& field : table.children) {
        const bool has_entries = path.empty() && field.type == Node::Type::list;
        if (field.key == "level" || field.key == "zone" || field.key == "key" || has_entries) {
            continue; // Shapes add up, and entries are listed by their keys.
        }
        if (field.type == Node::Type::table && path.empty()) {
            list_assignments(field, concat(field.key, "."), assignments);
        } else {
            assignments.push_back({concat(path, field.key), assignments.size(), &field});
        }
    }
}

/// A removal clashes with what an earlier mod has made of the entry.
void list_lost_changes(std::span<const Node> earlier_mods, const Node& removal,
                       Vector<String>& clashes) {
    for (const Node& mod : earlier_mods) {
        for_lists(mod, [&](const Node& list) {
            for (const Node& entry : list.children) {
                if (list.key == removal.key && key_of(entry) == key_of(removal) &&
                    !is_removal(entry)) {
                    clashes.push_back(concat(list.key, " '", key_of(entry), "' is removed by ",
                                             removal.where(), ", over ", entry.where()));
                }
            }
        });
    }
}

} // namespace

void describe_remove(TableReader& keys) {
    bool is_removed = false;
    keys.add("remove", "Takes away the entry that an earlier file gave this key, and any mention "
                       "of it that can be done without.")
        .flag(is_removed);
}

void merge_layers(std::span<Node> documents) {
    Vector<String> gone;
    for (size_t layer = 1; layer < documents.size(); ++layer) {
        for_lists(documents[layer], [&](Node& list) {
            std::erase_if(list.children, [&](Node& entry) {
                if (is_removal(entry)) {
                    remove_from(documents.first(layer), entry, gone);
                    return true;
                }
                std::erase_if(entry.children,
                              [](const Node& field) { return field.key == "remove"; });
                return false;
            });
        });
        Originals originals(documents.first(layer));
        for_lists(documents[layer], [&](Node& list) {
            std::erase_if(list.children,
                          [&](const Node& entry) { return originals.take_in(entry); });
        });
    }
}

Vector<String> find_clashes(std::span<const Node> documents) {
    Vector<Assignment> assignments;
    for (const Node& document :
         documents.size() > 2 ? documents.subspan(1) : std::span<const Node>()) {
        list_assignments(document, {}, assignments);
        for_lists(document, [&](const Node& list) {
            for (const Node& entry :
                 list.key != "zone" ? std::span(list.children) : std::span<const Node>()) {
                list_assignments(entry, concat(list.key, " '", key_of(entry), "': "), assignments);
            }
        });
    }
    std::sort(assignments.begin(), assignments.end(), [](const Assignment& a, const Assignment& b) {
        return std::tie(a.path, a.order) < std::tie(b.path, b.order);
    });
    Vector<String> clashes;
    for (auto first = assignments.begin(); first != assignments.end();) {
        const auto end = std::find_if(first, assignments.end(), [&](const Assignment& other) {
            return other.path != first->path;
        });
        const Node& winner = *(end - 1)->value;
        String losers;
        for (const Assignment& earlier : std::span(first, end - 1)) {
            if (hash_node(*earlier.value) != hash_node(winner)) {
                losers += concat(losers.empty() ? "" : ", ", earlier.value->where());
            }
        }
        if (!losers.empty()) {
            clashes.push_back(
                concat(first->path, " is set by ", winner.where(), ", over ", losers));
        }
        first = end;
    }
    constexpr size_t first_mod = 2; // After the built-in rules and the town.
    for (size_t layer = first_mod + 1; layer < documents.size(); ++layer) {
        for_lists(documents[layer], [&](const Node& list) {
            for (const Node& entry : list.children) {
                if (is_removal(entry)) {
                    list_lost_changes(documents.subspan(first_mod, layer - first_mod), entry,
                                      clashes);
                }
            }
        });
    }
    return clashes;
}

} // namespace thorp
