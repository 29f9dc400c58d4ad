// Everything that the readers of town files say of their keys.
#pragma once

#include "syntax/key_description.hpp"

#include <nlohmann/json.hpp>

#include <deque>
#include <map>

namespace thorp::reference {

using Json = nlohmann::ordered_json;

struct Key {
    std::string name;
    std::string help;
    const ValueType* type = nullptr;
    bool is_needed = false;
    Json usual{};          ///< Null if the default is no one value.
    std::string otherwise; ///< The default in words, or empty.
};

struct Table {
    TableInfo info;
    std::vector<Key> keys{};
    std::vector<std::string> built_in{}; ///< The keys of its entries in the built-in rules.
};

struct Catalogue {
    Table top; ///< The keys at the top of a file.
    std::map<std::string_view, Table> tables;
    std::map<std::string_view, const ValueType*> named_types;
    std::deque<ValueType> types; ///< What the pointers above lead to.

    /// Each comes after the first table that holds it.
    [[nodiscard]] std::vector<const Table*> in_order() const;
};

/// Asks the core and thorp-import. Throws if what they say is incomplete, or contradicts itself.
[[nodiscard]] Catalogue gather_catalogue();

/// The names of the tables that a value of this type is made of.
[[nodiscard]] std::vector<std::string_view> tables_in(const ValueType& type);
/// The types that an `either` chooses among, or else just this one.
[[nodiscard]] std::vector<const ValueType*> alternatives_of(const ValueType& type);
[[nodiscard]] bool is_limit(double limit);
/// As a designer would write it: 0.1, although the reader holds the nearest float.
[[nodiscard]] Json plain_number(double number);

[[nodiscard]] std::string write_schema(const Catalogue& catalogue);
[[nodiscard]] std::string write_page(const Catalogue& catalogue);

constexpr std::string_view rewriting_command = "cmake --build build --target town-reference";

} // namespace thorp::reference
