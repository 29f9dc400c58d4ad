#include "sim/life/growth/growth.hpp"

#include "sim/life/growth/ledger.hpp"
#include "sim/life/rules/nature.hpp"

namespace thorp {

namespace {

/// How long hunger takes to follow what someone eats, and the level that they never forget.
constexpr float hunger_days = 10;
constexpr float memorable_hunger = 0.3F;

} // namespace

void Growth::populate() {
    economy_.open(people_.alive_count());
    yesterday_ = TownWelfare::of_everyone(content_, people_);
}

void Growth::run_hour(FunctionRef<void()> follow_ground) {
    constexpr auto hours = static_cast<int64_t>(hours_per_day);
    const Calendar& calendar = content_.calendar;
    // A fast calendar may pass several hours in one step. They are then run in one step each.
    const int64_t hour = calendar.hours_passed_at(next_hour_at_);
    const bool is_first = next_hour_at_ == 0;
    next_hour_at_ = round_up(((hour + 1) * calendar.day + hours - 1) / hours -
                                 calendar.span_of(calendar.start_hour),
                             life_step);
    if (hour % hours == 0 && !is_first) {
        std::swap(yesterday_, today_);
        today_.clear();
        economy_.close_day(people_.alive_count());
        people_.whereabouts().drop_unused_lists();
    }
    families_.deliver();
    harbour_.run_hour(hour, yesterday_.town);
    buildings_.run_hour(hour, follow_ground);
    successions_.run_hour();
    courses_.run_hour(hour);
    travels_.run_hour(hour);
}

void Growth::review(uint32_t slot) {
    grow_older(slot);
    weigh_lot(slot);
    if (people_[slot].is_leaving()) {
        return;
    }
    fostering_.review(slot);
    today_.count(content_.rules, people_[slot]);
    Random random(people_[slot].random_seed, Purpose::fate, static_cast<uint64_t>(clock_.today()));
    estates_.review(slot);
    households_.review(slot, random);
    if (housing_.review(slot, random)) {
        ++today_.town.cramped;
        if (const uint8_t faction = people_[slot].character.faction; faction != no_row) {
            ++today_.by_faction[faction].cramped;
        }
    }
    harbour_.review(slot, random);
    friendships_.review(slot, random);
    marriages_.review(slot, random);
    families_.review(slot, random);
}

/// Someone who has been held catches up.
void Growth::grow_older(uint32_t slot) {
    Person& person = people_[slot];
    Character& character = person.character;
    if (character.reviewed_day == no_index || !circumstances_.runs(System::ageing, person)) {
        return;
    }
    const uint8_t stage = character.age_stage;
    const auto days = static_cast<uint32_t>(clock_.today()) - character.reviewed_day;
    const uint32_t arrival_age_days = character.arrival_age_days;
    person.scale_speed(set_age(content_, character, character.age_days + days));
    character.arrival_age_days = arrival_age_days;
    if (character.age_stage != stage) {
        people_.refresh(slot);
        announcer_.announce(slot, "aged", no_index,
                            content_.rules.character.ages[character.age_stage].key);
    }
}

void Growth::weigh_lot(uint32_t slot) {
    const auto [hunger, want] = livelihood_.live_a_day(slot);
    Person& person = people_[slot];
    Character& character = person.character;
    const float before =
        std::exchange(character.hunger, saturate(mix(character.hunger, hunger, 1 / hunger_days)));
    character.hunger =
        character.hunger < 1e-4F ? 0 : character.hunger; // It would otherwise dwindle for ever.
    if (before < memorable_hunger && character.hunger >= memorable_hunger) {
        people_.note_milestone(slot, Milestone::went_hungry);
        announcer_.record("went_hungry", slot);
    }

    const ContentmentTuning& tuning = content_.rules.tuning.contentment;
    const bool is_idle =
        person.job == no_index && content_.rules.character.ages[character.age_stage].works;
    const float housing = person.home != no_index
                              ? tuning.comfort * places_[person.home].fabric.improvements
                              : tuning.homeless;
    float of_statuses = 0;
    for_members(character.statuses,
                [&](uint32_t kind) { of_statuses += content_.rules.statuses[kind].contentment; });
    const float lot = tuning.usual + of_statuses + tuning.hunger * hunger + tuning.want * want +
                      housing + (is_idle ? tuning.idle : 0) +
                      tuning.tax * economy_.dial(content_.growth.policy.tax);
    character.contentment = saturate(mix(character.contentment, saturate(lot), 1 / tuning.days));
}

Bytes Growth::take_digest(const PlannerRule& planner, Time due_at) {
    switch (planner.kind) {
    case PlannerKind::housing:
        return housing_.take_digest();
    case PlannerKind::plots:
        return buildings_.take_digest(yesterday_.town);
    case PlannerKind::streets:
        return traffic_.digest_of_streets();
    case PlannerKind::parties:
        return traffic_.digest_of_parties(due_at);
    case PlannerKind::factions:
        return factions_.take_digest(planner, yesterday_, circumstances_.seed);
    default:
        const String json = ledger_.brief(yesterday_);
        return {json.begin(), json.end()};
    }
}

void Growth::handle(const PayTreasury& command, Ticket /*ticket*/) {
    Economy& economy = economy_;
    const Money amount = to_money(std::abs(command.coins));
    require(command.coins >= 0 || amount <= economy.treasury, "the treasury has only ",
            to_coins(economy.treasury), " coins");
    command.coins >= 0 ? economy.pay(economy.outside, economy.treasury, amount)
                       : economy.pay(economy.treasury, economy.outside, amount);
}

void Growth::add_handlers(CommandTable& table) {
    table.add<Settle>(housing_);
    table.add<Build>(buildings_);
    table.add<Regroup>(traffic_);
    table.add<Decide>(factions_);
    table.add<SendForShip>(harbour_);
    table.add<PayTreasury>(*this);
}

void Growth::describe_state(Archive& archive) {
    archive.begin_record("growth");
    archive.field("next_hour_at", next_hour_at_, {0, 2 * latest_time});
    archive.record("today", today_, content_);
    archive.record("yesterday", yesterday_, content_);
    housing_.describe_state(archive);
    families_.describe_state(archive);
    harbour_.describe_state(archive);
    traffic_.describe_state(archive);
    archive.end_record();
}

/// Whoever had applied for a home or work does so again the next day.
void Growth::take_over(const Growth& old, const Translation& translation) {
    for (const auto& [welfare, before] :
         {std::pair{&today_, &old.today_}, std::pair{&yesterday_, &old.yesterday_}}) {
        welfare->town = before->town;
        welfare->by_faction =
            translation.factions.of_values(before->by_faction, welfare->by_faction);
    }
    families_.take_over(old.families_);
    harbour_.take_over(old.harbour_, translation);
    next_hour_at_ = old.next_hour_at_;
}

} // namespace thorp
