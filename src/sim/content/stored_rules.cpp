#include "sim/content/stored_rules.hpp"

namespace thorp {
namespace {

Node* field_of(Node& table, std::string_view name) { return const_cast<Node*>(table.find(name)); }

/// Null unless the document has a `[[table]]` with the same key as `entry`.
Node* twin_in(Node& document, std::string_view table, const Node& entry) {
    for (const Node& other : document.items(table)) {
        if (other.need("key").as_key() == entry.need("key").string) {
            return const_cast<Node*>(&other);
        }
    }
    return nullptr;
}

/// Text and lists may name entries that the old rules lack, so they are left out.
void add_plain_fields(Node& table, const Node& today) {
    for (const Node& field : today.children) {
        const bool is_plain = field.type == Node::Type::number || field.type == Node::Type::boolean;
        // That one would take opinions from the infants in a save, which must open whole. They go
        // when the save is loaded under today's rules.
        if (is_plain && field.key != "understands" && table.type == Node::Type::table &&
            table.find(field.key) == nullptr) {
            table.children.push_back(field);
        }
    }
}

void add_later_reasons(std::span<Node> documents, const Node& reasons) {
    Node& last = documents.back();
    for (const Node& reason : reasons.children) {
        if (std::any_of(documents.begin(), documents.end(), [&](Node& document) {
                return twin_in(document, reasons.key, reason) != nullptr;
            })) {
            continue;
        }
        if (last.find(reasons.key) == nullptr) {
            last.children.emplace_back(reasons).children.clear();
        }
        field_of(last, reasons.key)->children.push_back(reason);
    }
}

void pass_off_as_of(Node& node, std::string_view file) {
    node.file = file;
    for (Node& child : node.children) {
        pass_off_as_of(child, file);
    }
}

/// Rules from before people spoke get today's words. A `when` could add a variable, which the save
/// would lack.
void add_later_words(Node& stored, const Node& today) {
    for (const std::string_view name :
         {"beliefs", "speech", "phrases", "question", "line", "chronicle", "entry_kind", "story"}) {
        if (stored.find(name) == nullptr) {
            Node& added = stored.children.emplace_back(today.need(name));
            std::erase_if(added.children, [](const Node& entry) {
                return entry.type == Node::Type::table && entry.find("when") != nullptr;
            });
            pass_off_as_of(added, stored.file);
        }
    }
}

} // namespace

void add_later_settings(std::span<Node> documents, const Node& today) {
    Node& stored = documents.front();
    for (const Node& part : today.children) {
        if (Node* table = field_of(stored, part.key);
            table != nullptr && part.type == Node::Type::table) {
            add_plain_fields(*table, part);
        }
        for (const Node& entry :
             part.type == Node::Type::list ? part.as_list() : std::span<const Node>()) {
            if (Node* twin = twin_in(stored, part.key, entry)) {
                add_plain_fields(*twin, entry);
            }
        }
    }
    add_later_words(stored, today);
    add_later_reasons(documents, today.need("reason"));
}

} // namespace thorp
