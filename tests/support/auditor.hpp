// What must be true of any town at any tick, whatever it has been told to do.
#pragma once

#include "support/scene.hpp"

#include <map>
#include <set>

namespace thorp::testing {

/// Follows a scene by its events, as a game would, and compares that with its state.
class Auditor {
public:
    explicit Auditor(Scene& scene) : scene_(scene) {
        for_the_living([&](uint32_t /*slot*/, const Person& person) { roll_.emplace(person.key); });
    }

    /// Takes the scene's events, and gives a line for each invariant that is broken.
    [[nodiscard]] std::vector<std::string> audit() {
        const ThreadContext::Scope scope(scene_.driver().reading_context());
        for (const Happening& event : scene_.take_happenings()) {
            follow(event);
        }
        check_roll();
        check_bodies();
        check_floor();
        check_leases();
        check_places();
        check_groups();
        check_coin();
        check_goods();
        check_owners();
        return std::exchange(faults_, {});
    }

    /// How often an order has ended for someone.
    [[nodiscard]] int endings(Ticket ticket, const std::string& who) const {
        const auto found = endings_.find({ticket, who});
        return found != endings_.end() ? found->second : 0;
    }
    [[nodiscard]] int64_t events_seen(int32_t kind) const { return events_seen_.at(kind); }
    /// Summed over all audits, to show that there was something to check.
    [[nodiscard]] int64_t leases_seen() const { return leases_seen_; }

private:
    template <class... Parts> void expect(bool holds, const Parts&... parts) {
        if (!holds) {
            faults_.emplace_back(concat("at ", scene_.world().clock().now(), " ms, ", parts...));
        }
    }

    template <class Visit> void for_the_living(const Visit& visit) const {
        for (uint32_t slot = 0; slot < scene_.people().slot_count(); ++slot) {
            if (scene_.people()[slot].alive) {
                visit(slot, scene_.people()[slot]);
            }
        }
    }

    [[nodiscard]] bool is_alive(uint32_t slot) const {
        return slot < scene_.people().slot_count() && scene_.people()[slot].alive;
    }

    void follow(const Happening& event) {
        const std::string_view who = event.who;
        ++events_seen_.at(event.kind);
        switch (event.kind) {
        case THORP_EVENT_PERSON_ADDED:
            expect(roll_.insert(event.who).second, who, " was added twice");
            break;
        case THORP_EVENT_PERSON_REMOVED:
            expect(roll_.erase(event.who) == 1, who, " was removed, but was not there");
            break;
        case THORP_EVENT_SHOWN:
            expect(shown_.insert(event.who).second, who, " was shown twice");
            break;
        case THORP_EVENT_HIDDEN:
            expect(shown_.erase(event.who) == 1, who, " was hidden, but had no body");
            break;
        case THORP_EVENT_ORDER_DONE:
        case THORP_EVENT_ORDER_FAILED:
            expect(++endings_[{event.ticket, event.who}] == 1, who, " ended an order twice");
            break;
        default:
            break;
        }
    }

    void check_roll() {
        size_t living = 0;
        for_the_living([&](uint32_t slot, const Person& person) {
            ++living;
            expect(roll_.contains(std::string(person.key)), person.key, " came unannounced");
            expect(scene_.people().find(person.key) == slot, person.key, " is there twice");
        });
        expect(living == roll_.size(), "someone has gone unannounced");
    }

    void check_bodies() {
        std::set<uint32_t> owners;
        for (const PersonId id : scene_.bodies().person) {
            const uint32_t slot = scene_.people().find(id);
            expect(slot != no_index, "a body belongs to nobody");
            expect(owners.insert(slot).second, "someone has two bodies");
        }
        for_the_living([&](uint32_t slot, const Person& person) {
            const bool has_body = owners.contains(slot);
            expect(has_body == (person.detail == Detail::embodied) &&
                       has_body == shown_.contains(std::string(person.key)),
                   "the crowd, life and the events disagree about the body of ", person.key);
        });
        expect(owners.size() == shown_.size(), "a body has gone unannounced");
    }

    /// Of those without a body, only who stands has a spot: a coarse path cuts corners.
    void check_floor() {
        expect(scene_.is_everyone_on_the_floor(), "a body is off the floor");
        const Ground& ground = scene_.world().ground();
        for_the_living([&](uint32_t /*slot*/, const Person& person) {
            if (person.detail != Detail::embodied && person.is_at_rest() && !person.is_avatar &&
                person.present_at == no_index && ground.is_awake(person.position.zone)) {
                expect(ground.mesh().locate(person.position, snap_reach_m).has_value(), person.key,
                       " stands off the floor at ", person.position.at.x, ", ",
                       person.position.at.y, " in zone ", person.position.zone);
            }
        });
    }

    void check_leases() {
        const Things& things = scene_.world().things();
        for (uint32_t row = 0; row < things.row_count(); ++row) {
            const Thing& thing = things[row];
            for (const Claim& claim : thing.claims) {
                expect(is_alive(claim.person), "nobody claims ", thing.key);
            }
            for (uint32_t slot = 0; slot < thing.occupants.size(); ++slot) {
                if (const uint32_t holder = thing.occupants[slot]; holder != no_index) {
                    ++leases_seen_;
                    expect(is_alive(holder) && scene_.people()[holder].use().thing == row &&
                               scene_.people()[holder].use().slot == slot,
                           "nobody holds the lease on ", thing.key);
                }
            }
        }
        for_the_living([&](uint32_t slot, const Person& person) {
            const Use& use = person.use();
            expect(use.slot == no_index || things[use.thing].occupants.at(use.slot) == slot,
                   person.key, " has a slot without its lease");
        });
    }

    /// Each count at a place is a claim on its room.
    void check_places() {
        struct Counts {
            uint32_t guests = 0;
            uint32_t at_work = 0;
            uint32_t workers = 0;
            uint32_t residents = 0;
            bool operator==(const Counts&) const = default;
        };
        std::map<uint32_t, Counts> counts;
        for_the_living([&](uint32_t /*slot*/, const Person& person) {
            counts[person.place].guests += person.attendance == Attendance::guest ? 1 : 0;
            counts[person.place].at_work += person.attendance == Attendance::worker ? 1 : 0;
            ++counts[person.workplace].workers;
            ++counts[person.home].residents;
        });
        for (uint32_t row = 0; row < scene_.world().places().count(); ++row) {
            const Place& place = scene_.world().places()[row];
            expect(counts[row] ==
                       Counts{place.guests, place.at_work, place.workers, place.residents},
                   place.key, " keeps room for someone who has no claim on it");
        }
    }

    void check_groups() {
        const Groups& groups = scene_.world().life().groups();
        for (uint32_t row = 0; row < groups.row_count(); ++row) {
            for (const uint32_t member : groups[row].members) {
                expect(is_alive(member) && scene_.people()[member].membership.group == row,
                       "a group has a member who has left it");
            }
        }
    }

    void check_coin() {
        const Economy& economy = scene_.world().life().economy();
        Money sum = economy.outside + economy.market + economy.treasury;
        for (const Money funds : economy.funds) {
            sum += funds;
        }
        for (uint32_t row = 0; row < scene_.world().places().count(); ++row) {
            sum += scene_.world().places()[row].purse;
        }
        for_the_living(
            [&](uint32_t /*slot*/, const Person& person) { sum += person.character.money; });
        expect(sum == 0, "the accounts sum to ", sum, " thousandths of a coin");
    }

    /// What is owned is what has come from outside, less what has gone back.
    void check_goods() {
        const Life& life = scene_.world().life();
        const Vector<GoodRule>& goods = scene_.world().town().content.rules.goods;
        for (uint32_t good = 0; good < goods.size(); ++good) {
            Amount sum = 0;
            for_the_living([&](uint32_t slot, const Person& /*person*/) {
                sum += amount_of(life.people().goods(slot), good);
            });
            for (uint32_t row = 0; row < scene_.world().places().count(); ++row) {
                sum += scene_.world().places()[row].is_removed
                           ? 0
                           : amount_of(life.premises().stock(row), good);
            }
            expect(sum == life.stores().owned(good), "some ", goods[good].key,
                   " is lost or doubled");
        }
    }

    void check_owners() {
        const Life& life = scene_.world().life();
        for (uint32_t row = 0; row < scene_.world().places().count(); ++row) {
            const PersonTag owner = life.premises().owner_of(row);
            expect(owner == PersonTag::nobody || life.people().is_expected(owner),
                   scene_.world().places()[row].key, " belongs to someone who has gone");
        }
    }

    Scene& scene_;
    std::set<std::string> roll_;
    std::set<std::string> shown_;
    std::map<std::pair<Ticket, std::string>, int> endings_;
    std::array<int64_t, 64> events_seen_{};
    int64_t leases_seen_ = 0;
    std::vector<std::string> faults_;
};

} // namespace thorp::testing
