#include "sim/life/growth/growth.hpp"

#include "sim/life/growth/ledger.hpp"

namespace thorp {

namespace {

/// How long hunger takes to follow what someone eats, and the level that they never forget.
constexpr float hunger_days = 10;
constexpr float memorable_hunger = 0.3F;

} // namespace

Growth::Growth(const LifeParts& life, const Peers& peers, const uint64_t& seed)
    : life_(life), livelihood_(peers.livelihood), seed_(seed), housing_(life, peers.population),
      fostering_(life, {peers.population, housing_, peers.plans}),
      families_(life, {peers.population, housing_, peers.control, peers.news}, seed),
      harbour_(life, {peers.population, housing_, peers.control, peers.orders}, seed),
      buildings_(life, peers.ground, peers.control),
      factions_(life, {buildings_, harbour_, peers.plans, peers.orders, peers.news.incidents()}),
      traffic_(life, peers.company), today_(life.content), yesterday_(life.content) {}

void Growth::populate() {
    life_.economy.open(life_.people.alive_count());
    yesterday_ = Censuses::of_everyone(life_);
}

void Growth::step(FunctionRef<void()> follow_ground) {
    fostering_.step();
    if (life_.clock.now() < next_hour_at_) {
        return;
    }
    constexpr auto hours = static_cast<int64_t>(hours_per_day);
    const Calendar& calendar = life_.content.calendar;
    const int64_t hour = calendar.hours_passed_at(life_.clock.now());
    next_hour_at_ = round_up(((hour + 1) * calendar.day + hours - 1) / hours -
                                 calendar.span_of(calendar.start_hour),
                             life_step);
    if (hour % hours == 0 && life_.clock.now() > 0) {
        std::swap(yesterday_, today_);
        today_.clear();
        life_.economy.close_day(life_.people.alive_count());
        life_.people.whereabouts().forget_if_unused();
    }
    families_.deliver();
    harbour_.run_hour(hour, yesterday_.town);
    buildings_.run_hour(hour, follow_ground);
}

void Growth::review(uint32_t slot) {
    grow_older(slot);
    weigh_lot(slot);
    if (life_.people[slot].is_leaving()) {
        return;
    }
    fostering_.review(slot);
    today_.count(life_, life_.people[slot]);
    Random random(life_.people[slot].luck, Purpose::fate, static_cast<uint64_t>(life_.today()));
    if (housing_.review(slot, random)) {
        ++today_.town.cramped;
        if (const uint8_t faction = life_.people[slot].character.faction; faction != no_row) {
            ++today_.by_faction[faction].cramped;
        }
    }
    harbour_.review(slot, random);
    families_.review(slot, random);
}

/// Someone who has been held catches up.
void Growth::grow_older(uint32_t slot) {
    Person& person = life_.people[slot];
    Character& character = person.character;
    if (character.reviewed_day == no_index || !life_.circumstances.runs(System::ageing, person)) {
        return;
    }
    const uint8_t stage = character.age_stage;
    const auto days = static_cast<uint32_t>(life_.today()) - character.reviewed_day;
    const uint32_t arrival_age_days = character.arrival_age_days;
    person.scale_speed(set_age(life_.content, character, character.age_days + days));
    character.arrival_age_days = arrival_age_days;
    if (character.age_stage != stage) {
        life_.announce(slot, "aged", no_index,
                       life_.content.rules.character.ages[character.age_stage].key);
    }
}

void Growth::weigh_lot(uint32_t slot) {
    const auto [hunger, want] = livelihood_.live_a_day(slot);
    Person& person = life_.people[slot];
    Character& character = person.character;
    const float before =
        std::exchange(character.hunger, saturate(mix(character.hunger, hunger, 1 / hunger_days)));
    character.hunger =
        character.hunger < 1e-4F ? 0 : character.hunger; // It would otherwise dwindle for ever.
    if (before < memorable_hunger && character.hunger >= memorable_hunger) {
        life_.note_milestone(slot, Milestone::went_hungry);
    }

    const ContentmentTuning& tuning = life_.content.rules.tuning.contentment;
    const bool is_idle =
        person.job == no_index && life_.content.rules.character.ages[character.age_stage].works;
    const float housing = person.home != no_index
                              ? tuning.comfort * life_.places[person.home].fabric.improvements
                              : tuning.homeless;
    const float lot = tuning.usual + tuning.hunger * hunger + tuning.want * want + housing +
                      (is_idle ? tuning.idle : 0) +
                      tuning.tax * life_.economy.dial(life_.content.growth.policy.tax);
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
        return factions_.take_digest(planner, yesterday_, seed_);
    default:
        const String json = ledger_of(life_, yesterday_, false);
        return {json.begin(), json.end()};
    }
}

String Growth::ledger() const { return ledger_of(life_, Censuses::of_everyone(life_), true); }

void Growth::handle(const PayTreasury& command, Ticket /*ticket*/) {
    Economy& economy = life_.economy;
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
    archive.record("today", today_, life_.content);
    archive.record("yesterday", yesterday_, life_.content);
    housing_.describe_state(archive);
    families_.describe_state(archive);
    harbour_.describe_state(archive);
    traffic_.describe_state(archive);
    archive.end_record();
}

} // namespace thorp
