#include "command/survey.hpp"

namespace app {
namespace {

constexpr uint32_t panel_size = 1000;
constexpr double cells_across = 260;
constexpr double periods_told = 20;

} // namespace

Survey::Survey(const Json& facts, const Calendar& town_calendar, thorp::Reader& reader,
               double run_days)
    : calendar(town_calendar), activities(facts.at("activities").get<std::vector<std::string>>()),
      footfall(facts.at("zones").size()),
      chronicle(calendar.day_seconds, std::max<int64_t>(1, std::llround(run_days / periods_told))) {
    activities.insert(activities.end(), {std::string(travelling), "waiting"});
    doing_by_hour.fill(std::vector<uint64_t>(activities.size()));
    const Spot size = TownMap(reader).extent_of(0).size();
    cell_m = std::max(0.25, std::max(size.real(), size.imag()) / cells_across);
}

void Survey::sample(thorp::Reader& reader, const thorp_view& view) {
    heads.push_back({view.calendar_milliseconds, view.people});
    fortunes.add(ask(reader, &thorp::Reader::ledger));
    // Generated people get their homes and work at random, so the first ones are a fair sample.
    thorp_people people{};
    check(reader.people_named("", panel_size, people));
    panel.assign(people.ids, people.ids + people.count);
    std::vector<uint64_t>& doing =
        doing_by_hour[static_cast<size_t>(calendar.hour_at(view.calendar_milliseconds))];
    for (const thorp_person_id person : panel) {
        thorp::Where where;
        check(reader.where(person, where));
        if ((where.flags & THORP_WHERE_TRAVELLING) != 0) {
            ++doing[activities.size() - 2];
            const auto cell = [&](double metres) {
                return static_cast<int>(std::floor(metres / cell_m));
            };
            ++footfall[where.position.zone][{cell(where.position.at.x), cell(where.position.at.y)}];
        } else {
            ++doing[std::min<size_t>(where.activity, activities.size() - 1)];
        }
    }
}

} // namespace app
