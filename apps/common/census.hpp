// thorp_reader_census's answer, parsed.
#pragma once

#include "common/answers.hpp"
#include "common/statistics.hpp"

#include <unordered_map>

namespace app {

/// One line of the census. Other people are named by their place in `Census::people`.
struct Townsperson {
    static constexpr uint32_t nobody = UINT32_MAX;
    enum class Sex : uint8_t { female, male, none };

    std::string key;
    std::string name;
    Sex sex = Sex::none;
    LifeSpan life;
    int64_t born_day = 0;
    std::optional<double> married_at;
    uint32_t mother = nobody;
    uint32_t spouse = nobody;
    double means = 0;
    bool has_rival = false;

    [[nodiscard]] double age() const { return life.last_age; }
};

struct Census {
    static constexpr double adult_age = 18;

    std::vector<Townsperson> people; ///< Those who are here, and then those who have gone.
    size_t here_count = 0;
    std::vector<std::vector<uint32_t>> households; ///< Those here who share each home.
    // Among those who are here. It is enough that one of the two feels so.
    Web friends;
    Web rivals;

    [[nodiscard]] std::span<const Townsperson> here() const {
        return std::span(people).first(here_count);
    }

    [[nodiscard]] Statistic mean_household() const;
    [[nodiscard]] std::vector<double> adults_means() const;
    [[nodiscard]] Statistic share_of_adults_with_rival() const;
    [[nodiscard]] Statistic survival(int from_age, int to_age) const;
    /// Of weddings that took place in play.
    [[nodiscard]] std::vector<double> ages_at_first_marriage() const;
    /// From each birth in play to the same mother's next. Twins are one birth.
    [[nodiscard]] std::vector<double> days_between_births() const;
    /// Of those whose spouse died in play, however lately.
    [[nodiscard]] Statistic share_of_widowed_remarried() const;
};

/// Takes the lines one at a time, so that a large town's are never all held as JSON.
class CensusParser {
public:
    /// Those who are here must come first.
    void add(const Json& line);
    [[nodiscard]] Census finish();

private:
    /// A line may name someone whose own comes later, so keys get numbers until the end.
    uint32_t number_of(const std::string& key);
    void add_ties(const Json& keys, std::vector<Web::Tie>& ties);
    [[nodiscard]] Web web_of(std::vector<Web::Tie> ties) const;

    Census census_;
    std::unordered_map<std::string, uint32_t> numbers_;
    std::vector<uint32_t> rows_; // By those numbers.
    std::unordered_map<std::string, size_t> households_;
    std::vector<Web::Tie> friendships_; // From a row to a number.
    std::vector<Web::Tie> rivalries_;
};

[[nodiscard]] Census take_census(thorp::Reader& reader);

} // namespace app
