#include "sim/wording/plural_rule.hpp"

#include "base/error.hpp"

#include <algorithm>

namespace thorp {
namespace {

struct PluralOperator {
    std::string_view sign;
    int rank;
    uint64_t (*apply)(uint64_t, uint64_t);
};

/// A longer sign comes before one that it begins with.
constexpr std::array<PluralOperator, 13> plural_operators{{
    {"||", 1, [](uint64_t a, uint64_t b) -> uint64_t { return a != 0 || b != 0 ? 1 : 0; }},
    {"&&", 2, [](uint64_t a, uint64_t b) -> uint64_t { return a != 0 && b != 0 ? 1 : 0; }},
    {"==", 3, [](uint64_t a, uint64_t b) -> uint64_t { return a == b ? 1 : 0; }},
    {"!=", 3, [](uint64_t a, uint64_t b) -> uint64_t { return a != b ? 1 : 0; }},
    {"<=", 4, [](uint64_t a, uint64_t b) -> uint64_t { return a <= b ? 1 : 0; }},
    {">=", 4, [](uint64_t a, uint64_t b) -> uint64_t { return a >= b ? 1 : 0; }},
    {"<", 4, [](uint64_t a, uint64_t b) -> uint64_t { return a < b ? 1 : 0; }},
    {">", 4, [](uint64_t a, uint64_t b) -> uint64_t { return a > b ? 1 : 0; }},
    {"+", 5, [](uint64_t a, uint64_t b) -> uint64_t { return a + b; }},
    {"-", 5, [](uint64_t a, uint64_t b) -> uint64_t { return a - b; }},
    {"*", 6, [](uint64_t a, uint64_t b) -> uint64_t { return a * b; }},
    {"/", 6, [](uint64_t a, uint64_t b) -> uint64_t { return b != 0 ? a / b : 0; }},
    {"%", 6, [](uint64_t a, uint64_t b) -> uint64_t { return b != 0 ? a % b : 0; }},
}};

/// Works out an expression of C in `n`, as it reads it. Its length bounds how deep that goes.
class PluralExpression {
public:
    PluralExpression(std::string_view text, uint64_t number) : rest_(text), number_(number) {}

    uint64_t whole() {
        const uint64_t value = choice();
        expect(take("") && rest_.empty());
        return value;
    }

private:
    void expect(bool is_so) const {
        require(is_so, "the rule for plurals cannot be read at '", rest_, "'");
    }

    bool take(std::string_view sign) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        const bool is_next = rest_.starts_with(sign);
        rest_.remove_prefix(is_next ? sign.size() : 0);
        return is_next;
    }

    uint64_t choice() {
        const uint64_t condition = operation(1);
        if (!take("?")) {
            return condition;
        }
        const uint64_t if_so = choice();
        expect(take(":"));
        const uint64_t if_not = choice();
        return condition != 0 ? if_so : if_not;
    }

    uint64_t operation(int least_rank) {
        uint64_t value = operand();
        for (;;) {
            const auto next =
                std::ranges::find_if(plural_operators, [&](const PluralOperator& one) {
                    return one.rank >= least_rank && take(one.sign);
                });
            if (next == plural_operators.end()) {
                return value;
            }
            value = next->apply(value, operation(next->rank + 1));
        }
    }

    uint64_t operand() {
        if (take("!")) {
            return operand() == 0 ? 1 : 0;
        }
        if (take("(")) {
            const uint64_t value = choice();
            expect(take(")"));
            return value;
        }
        if (take("n")) {
            return number_;
        }
        const size_t digits = std::min(rest_.find_first_not_of("0123456789"), rest_.size());
        expect(digits > 0);
        uint64_t value = 0;
        for (const char digit : std::exchange(rest_, rest_.substr(digits)).substr(0, digits)) {
            value = value * 10 + static_cast<uint64_t>(digit - '0');
        }
        return value;
    }

    std::string_view rest_;
    uint64_t number_;
};

std::string_view setting_in(std::string_view header, std::string_view name) {
    const size_t start = header.rfind(name);
    require(start != std::string_view::npos, "'Plural-Forms' has no '", name, "'");
    header.remove_prefix(start + name.size());
    return header.substr(0, header.find(';'));
}

} // namespace

PluralRule::PluralRule(std::string_view header) {
    require(header.size() <= max_plural_rule_bytes, "'Plural-Forms' may have up to ",
            max_plural_rule_bytes, " bytes");
    const uint64_t count = PluralExpression(setting_in(header, "nplurals="), 0).whole();
    require(count >= 1 && count <= max_plural_forms, "'nplurals' must be from 1 to ",
            max_plural_forms);
    form_count_ = static_cast<uint32_t>(count);
    expression_ = setting_in(header, "plural=");
    static_cast<void>(form_for(0));
}

uint32_t PluralRule::form_for(uint64_t number) const {
    const uint64_t form = PluralExpression(expression_, number).whole();
    return form < form_count_ ? static_cast<uint32_t>(form) : 0;
}

} // namespace thorp
