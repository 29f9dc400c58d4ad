#include "sim/world/deed_problems.hpp"

namespace thorp {
namespace {

/// Finds the patterns of a town's own files that nobody can fit.
class PatternCheck {
public:
    explicit PatternCheck(const Content& content)
        : rules_(content.rules), known_(known_names(content)), index_(known_, "name") {}

    /// Empty if someone may fit it.
    [[nodiscard]] String why_nobody_fits(const Pattern& pattern) const {
        for (const Clause& clause : pattern.clauses) {
            for (const String& word : clause.names.words) {
                if (!is_known(word)) {
                    return concat("'", word,
                                  "' is no person, tag, job, faction, trait, stage of "
                                  "life, status, office, pattern, place or kind of place",
                                  suggestion(word, known_),
                                  ". If the game gives it, list it in 'game_names'");
                }
            }
            if (String cause = why_never(clause, pattern); !cause.empty()) {
                return cause;
            }
        }
        return has_an_age(pattern) ? "" : "nobody of that stage of life is of that age";
    }

private:
    /// Places that are laid out are numbered, as generated people are.
    [[nodiscard]] bool is_known(std::string_view word) const {
        const std::string_view stem = word.substr(0, word.rfind('-'));
        return index_.find(word) != no_index || word.starts_with(generated_key_prefix) ||
               row_of(rules_.place_kinds, stem) != no_index ||
               row_of(rules_.place_kinds, word) != no_index;
    }

    static String why_never(const Clause& clause, const Pattern& pattern) {
        const bool is_share = clause.test == Test::contentment || clause.test == Test::hunger ||
                              clause.test == Test::skill || clause.test == Test::need;
        if ((is_share && clause.range.low > 1) ||
            (clause.test != Test::opinion && clause.range.high < 0)) {
            return concat("nobody ", clause.words());
        }
        const auto is_ruled_out = [&](const String& word) {
            return std::ranges::any_of(pattern.clauses, [&](const Clause& other) {
                return other.test == Test::is && other.is_negated &&
                       std::ranges::count(other.names.words, word) > 0;
            });
        };
        const bool asks_for_names = clause.test == Test::is && !clause.is_negated;
        return asks_for_names && std::ranges::all_of(clause.names.words, is_ruled_out)
                   ? concat("whoever ", clause.words(), " is ruled out by its 'not'")
                   : "";
    }

    [[nodiscard]] bool allows_stage(const Clause& clause, uint32_t stage) const {
        const Vector<AgeRule>& ages = rules_.character.ages;
        const bool is_named = (clause.names.stages >> stage & 1U) != 0;
        if (clause.test == Test::age) {
            const float until = stage + 1 < ages.size() ? ages[stage + 1].from_years : oldest_years;
            return clause.range.high >= std::floor(ages[stage].from_years) &&
                   clause.range.low < until;
        }
        if (clause.test == Test::is && clause.is_negated) {
            return !is_named;
        }
        const bool names_only_stages =
            clause.test == Test::is &&
            static_cast<size_t>(std::popcount(clause.names.stages)) == clause.names.words.size();
        return !names_only_stages || is_named;
    }

    [[nodiscard]] bool has_an_age(const Pattern& pattern) const {
        for (uint32_t stage = 0; stage < rules_.character.ages.size(); ++stage) {
            if (std::ranges::all_of(pattern.clauses, [&](const Clause& clause) {
                    return allows_stage(clause, stage);
                })) {
                return true;
            }
        }
        return false;
    }

    const Rules& rules_;
    Vector<std::string_view> known_;
    KeyIndex index_;
};

/// The goods that can get into some workplace's stock other than by a recipe.
RowSet find_raw_goods(const Content& content) {
    const Rules& rules = content.rules;
    RowSet in_market;
    for (uint32_t good = 0; good < rules.goods.size(); ++good) {
        in_market[good] = rules.goods[good].is_shipped && !content.growth.ships.empty();
    }
    for (const JobRule& job : rules.jobs) {
        std::ranges::for_each(job.makes, [&](const auto& made) { in_market.set(made.first); });
    }
    RowSet raw;
    const auto add_shop = [&](const auto& place) {
        if (place.shop != nullptr) {
            for (const auto& [good, units] : place.shop->stock) {
                raw[good] = raw[good] || units > 0;
            }
            for (const auto& [good, units] : place.shop->keeps) {
                raw[good] = raw[good] || in_market[good];
            }
        }
    };
    std::ranges::for_each(content.places, add_shop);
    std::ranges::for_each(rules.place_kinds, add_shop);
    for (const EffectList& list : rules.effects) {
        for (const Effect& effect : list.effects) {
            if (effect.change == Change::good && effect.to == Party::place) {
                raw.set(effect.row);
            }
        }
    }
    return raw;
}

void check_recipes(const Content& content, Vector<String>& problems) {
    const Rules& rules = content.rules;
    RowSet worked;
    for (const JobRule& job : rules.jobs) {
        std::ranges::for_each(job.recipes, [&](uint32_t recipe) { worked.set(recipe); });
    }
    RowSet goods = find_raw_goods(content);
    const auto first_lack = [&](const RecipeRule& recipe) {
        return std::ranges::find_if(recipe.takes,
                                    [&](const auto& input) { return !goods[input.first]; });
    };
    for (bool has_grown = true; has_grown;) {
        const RowSet before = goods;
        for (uint32_t row = 0; row < rules.recipes.size(); ++row) {
            if (const RecipeRule& recipe = rules.recipes[row];
                worked[row] && first_lack(recipe) == recipe.takes.end()) {
                std::ranges::for_each(recipe.makes,
                                      [&](const auto& made) { goods.set(made.first); });
            }
        }
        has_grown = goods != before;
    }
    for (uint32_t row = 0; row < rules.recipes.size(); ++row) {
        const RecipeRule& recipe = rules.recipes[row];
        if (const auto lack = first_lack(recipe); lack != recipe.takes.end()) {
            problems.push_back(concat(recipe.defined_at, ": the recipe '", recipe.key,
                                      "' has no source of '", rules.goods[lack->first].key,
                                      "': nothing makes it, and no place has it in 'stock' or "
                                      "'keeps' it from a market that gets any"));
        } else if (!worked[row]) {
            problems.push_back(
                concat(recipe.defined_at, ": no job has the recipe '", recipe.key, "'"));
        }
    }
}

/// Whether anything that a deed does could stop someone from fitting it.
bool may_cease_to_fit(const Rules& rules, uint32_t pattern) {
    return pattern != no_index &&
           std::ranges::any_of(rules.patterns[pattern].clauses, [](const Clause& clause) {
               return clause.test > Test::age || clause.names.statuses != 0 ||
                      clause.names.offices != 0 || !clause.names.patterns.empty();
           });
}

/// The deeds that one is sure to provoke, unless something else can end the chain.
RowSet sure_to_follow(const Rules& rules, const DeedRule& deed) {
    RowSet next;
    const auto may_stop = [&](uint32_t pattern) { return may_cease_to_fit(rules, pattern); };
    if (deed.effects == no_index || deed.chance.low < 1 || deed.chance.high < 1 ||
        !deed.when.is_always() ||
        std::ranges::any_of(std::array{deed.actor, deed.target, deed.place, deed.consent},
                            may_stop)) {
        return next;
    }
    for (const Effect& effect : rules.effects[deed.effects].effects) {
        if (effect.change == Change::kill) {
            return {};
        }
        if (effect.change == Change::deed && effect.chance == 1 && !may_stop(effect.only_if)) {
            next.set(effect.row);
        }
    }
    return next;
}

void check_chains(const Rules& rules, Vector<String>& problems) {
    Vector<RowSet> reaches;
    for (const DeedRule& deed : rules.deeds) {
        reaches.push_back(sure_to_follow(rules, deed));
    }
    for (size_t via = 0; via < reaches.size(); ++via) {
        for (RowSet& reached : reaches) {
            reached |= reached[via] ? reaches[via] : RowSet();
        }
    }
    RowSet told;
    for (size_t first = 0; first < reaches.size(); ++first) {
        if (!reaches[first][first] || told[first]) {
            continue;
        }
        String ring;
        for (size_t other = first; other < reaches.size(); ++other) {
            if (reaches[first][other] && reaches[other][first]) {
                ring += concat(ring.empty() ? "'" : ", '", rules.deeds[other].key, "'");
                told.set(other);
            }
        }
        problems.push_back(concat(rules.deeds[first].defined_at, ": the chain of deeds ", ring,
                                  " has no end, since each provokes the next for certain: give "
                                  "one a 'chance', or a pattern that the chain puts an end to"));
    }
}

} // namespace

Vector<std::string_view> known_names(const Content& content) {
    const Rules& rules = content.rules;
    Vector<std::string_view> known(content.game_names.begin(), content.game_names.end());
    for (const Vector<std::string_view>& more :
         {keys_of(content.cast), keys_of(content.places), keys_of(rules.jobs),
          keys_of(rules.character.factions), keys_of(rules.character.traits),
          keys_of(rules.character.ages), keys_of(rules.statuses), keys_of(rules.offices),
          keys_of(rules.patterns)}) {
        known.insert(known.end(), more.begin(), more.end());
    }
    const auto add_tags = [&](const auto& entry) {
        if (entry.labels != nullptr) {
            known.insert(known.end(), entry.labels->tags.begin(), entry.labels->tags.end());
        }
    };
    std::ranges::for_each(content.cast, add_tags);
    std::ranges::for_each(content.places, add_tags);
    std::erase(known, std::string_view());
    return known;
}

Vector<String> find_deed_problems(const Content& content) {
    Vector<String> problems;
    const PatternCheck check(content);
    for (const Pattern& pattern : content.rules.patterns) {
        if (const String cause = pattern.is_built_in ? "" : check.why_nobody_fits(pattern);
            !cause.empty()) {
            problems.push_back(
                concat(pattern.defined_at, ": nobody can fit this pattern: ", cause));
        }
    }
    check_recipes(content, problems);
    check_chains(content.rules, problems);
    return problems;
}

} // namespace thorp
