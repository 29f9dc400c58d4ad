#include "catalogue.hpp"

#include "import/town/town_maps.hpp"
#include "sim/content/content.hpp"

#include <algorithm>
#include <cmath>

namespace thorp::reference {
namespace {

/// A longer default, such as a list of names, is not written out.
constexpr size_t longest_default = 100;

void insist(bool holds, std::string_view table, std::string_view key, std::string_view otherwise) {
    if (!holds) {
        throw std::logic_error(std::string(concat("'", key, "' in ", table, " ", otherwise)));
    }
}

Json usual_value(const KeyInfo& key, const ValueType& type) {
    if (key.is_needed || !key.otherwise.empty()) {
        return {};
    }
    if (const auto* number = std::get_if<double>(&key.usual)) {
        // A reader marks "not given" by a value that no file can give.
        const bool is_possible = *number >= type.low && *number <= type.high && is_limit(*number);
        return is_possible ? plain_number(*number) : Json();
    }
    if (const auto* text = std::get_if<std::string_view>(&key.usual)) {
        return *text;
    }
    const auto* flag = std::get_if<bool>(&key.usual);
    return flag != nullptr ? Json(*flag) : Json();
}

class Gatherer final : public KeyListener {
public:
    explicit Gatherer(Catalogue& catalogue) : catalogue_(catalogue) {}

    void begin_table(const TableInfo& table) override {
        Table& opened = open_.emplace_back(Table{table});
        opened.info.others = keep(table.others);
    }

    void end_table() override {
        const Table table = take_table();
        const Table& first = catalogue_.tables.emplace(table.info.name, table).first->second;
        insist(first.info.help == table.info.help && first.keys.size() == table.keys.size(),
               "town files", table.info.name, "is the name of two tables");
    }

    void add_key(std::string_view name) override {
        if (find(name) == nullptr) {
            open_.back().keys.emplace_back().name = name;
        }
    }

    void describe_key(const KeyInfo& info, const ValueType& type) override {
        Key& key = *find(info.name);
        insist(key.type == nullptr, open_.back().info.name, info.name, "is read twice");
        key.help = info.help;
        key.type = keep(&type);
        key.is_needed = info.is_needed;
        key.usual = usual_value(info, type);
        key.otherwise = info.otherwise;
    }

    Table take_table() {
        Table table = std::move(open_.back());
        open_.pop_back();
        for (const Key& key : table.keys) {
            insist(key.type != nullptr, table.info.name, key.name, "is added, but never read");
            insist(key.help.ends_with('.'), table.info.name, key.name, "needs a sentence of help");
        }
        return table;
    }

private:
    Key* find(std::string_view name) {
        std::vector<Key>& keys = open_.back().keys;
        const auto found = std::ranges::find(keys, name, &Key::name);
        return found != keys.end() ? &*found : nullptr;
    }

    const ValueType* keep(const ValueType* borrowed) {
        if (borrowed == nullptr) {
            return nullptr;
        }
        ValueType& type = catalogue_.types.emplace_back(*borrowed);
        type.item = keep(type.item);
        type.second = keep(type.second);
        if (!type.name.empty()) {
            catalogue_.named_types.emplace(type.name, &type);
        }
        return &type;
    }

    Catalogue& catalogue_;
    std::vector<Table> open_;
};

Json json_of(const Node& node) {
    if (node.type == Node::Type::text) {
        return std::string_view(node.string);
    }
    if (node.type == Node::Type::number || node.type == Node::Type::boolean) {
        return node.type == Node::Type::number ? plain_number(node.value) : Json(node.value != 0);
    }
    Json parts = node.type == Node::Type::list ? Json::array() : Json::object();
    for (const Node& child : node.children) {
        (parts.is_array() ? parts.emplace_back() : parts[std::string(child.key)]) = json_of(child);
    }
    return parts;
}

/// Every town lies over the built-in rules, so what those say is the default.
void take_built_in_values(const Node& rules, Table& table, Catalogue& catalogue) {
    for (Key& key : table.keys) {
        const Node* node = rules.find(key.name);
        if (node == nullptr) {
            continue;
        }
        const std::vector<std::string_view> inner = tables_in(*key.type);
        if (key.type->kind == ValueType::Kind::table) {
            take_built_in_values(*node, catalogue.tables.at(inner.front()), catalogue);
        } else if (key.type->kind == ValueType::Kind::list && !inner.empty()) {
            Table& entries = catalogue.tables.at(inner.front());
            for (const Node& entry : node->children) {
                entries.built_in.emplace_back(entry.need("key").string);
            }
            key.otherwise = "the built-in entries";
        } else if (const Json value = json_of(*node); value.dump().size() <= longest_default) {
            key.usual = value;
        } else {
            key.otherwise = "as in the built-in rules";
        }
    }
}

void add_in_order(const Catalogue& catalogue, const Table& table,
                  std::vector<const Table*>& order) {
    std::vector<const ValueType*> held;
    std::ranges::transform(table.keys, std::back_inserter(held), &Key::type);
    if (table.info.others != nullptr) {
        held.push_back(table.info.others);
    }
    for (const ValueType* type : held) {
        for (const std::string_view name : tables_in(*type)) {
            const Table& inner = catalogue.tables.at(name);
            if (std::ranges::find(order, &inner) == order.end()) {
                order.push_back(&inner);
                add_in_order(catalogue, inner, order);
            }
        }
    }
}

} // namespace

std::vector<const Table*> Catalogue::in_order() const {
    std::vector<const Table*> order;
    add_in_order(*this, top, order);
    return order;
}

Catalogue gather_catalogue() {
    Catalogue catalogue;
    Gatherer gatherer(catalogue);
    gatherer.begin_table({"town", "The keys and tables at the top of a town file."});
    describe_town_files(gatherer);
    catalogue.top = gatherer.take_table();
    import::describe_town_maps(gatherer);
    for (const ValueType& type : catalogue.types) {
        insist(type.table.empty() || catalogue.tables.contains(type.table), "town files",
               type.table, "is mentioned, but is no table");
    }
    take_built_in_values(parse_document(built_in_file("rules")), catalogue.top, catalogue);
    return catalogue;
}

std::vector<std::string_view> tables_in(const ValueType& type) {
    std::vector<std::string_view> names;
    if (type.kind == ValueType::Kind::table) {
        names.push_back(type.table);
    }
    for (const ValueType* part : {type.item, type.second}) {
        if (part != nullptr) {
            std::ranges::copy(tables_in(*part), std::back_inserter(names));
        }
    }
    return names;
}

std::vector<const ValueType*> alternatives_of(const ValueType& type) {
    if (type.kind != ValueType::Kind::either) {
        return {&type};
    }
    std::vector<const ValueType*> all = alternatives_of(*type.item);
    std::ranges::copy(alternatives_of(*type.second), std::back_inserter(all));
    return all;
}

bool is_limit(double limit) { return std::abs(limit) < ValueType::unbounded; }

Json plain_number(double number) {
    if (number == std::floor(number)) {
        return static_cast<int64_t>(number);
    }
    return Json::parse(concat(static_cast<float>(number)));
}

} // namespace thorp::reference
