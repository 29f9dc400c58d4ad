#pragma once

#include "sim/life/orders.hpp"
#include "sim/life/population.hpp"
#include "sim/life/society/particulars.hpp"

namespace thorp {

/// The game's other powers over people: adding, holding, felling and moving them, and changing the
/// places and things that they rely on.
class Control {
public:
    struct Peers {
        Population& population;
        Company& company;
        Usage& usage;
        Routine& routine;
        Orders& orders;
        Gatherings& gatherings;
        Particulars& particulars;
        Livelihood& livelihood;
    };

    Control(const LifeParts& life, const Peers& peers, const uint64_t& seed)
        : life_(life), peers_(peers), seed_(seed) {}

    void add_handlers(CommandTable& table);
    void handle(const AddPerson& command, Ticket ticket);
    void handle(const SetManners& command, Ticket ticket);
    void handle(const SetLabels& command, Ticket ticket);
    void handle(const HandOver& command, Ticket ticket);
    void handle(const TakeHold& command, Ticket ticket);
    void handle(const Release& command, Ticket ticket);
    void handle(const SetCondition& command, Ticket ticket);
    void handle(const AddPlace& command, Ticket ticket);
    void handle(const RemovePlace& command, Ticket ticket);
    void handle(const RemoveThing& command, Ticket ticket);

    void revive(uint32_t slot, Ticket ticket = 0);
    /// `cause` is empty if it is the game's doing.
    void kill(uint32_t slot, std::string_view cause, Ticket ticket = 0);
    /// Someone comes into a town that is under way.
    uint32_t add(Person person, Ticket ticket = 0);
    void remove(uint32_t slot, Ticket ticket = 0);
    /// Any body must be there already.
    void warp(uint32_t slot, const Position& position);
    /// The game has moved someone, perhaps away from their seat or their circle.
    void follow_pose(uint32_t slot, const Position& position);
    void follow_body(uint32_t slot);
    /// Everyone who is at a place or on the way there chooses again. It visits everyone.
    void turn_away_from(uint32_t place, Occasion occasion);
    void turn_away(uint32_t slot, uint32_t place, Occasion occasion);
    /// Takes a thing away from someone, who goes on without it.
    /// For a zone that has woken: a place that was added before it was loaded may lie in a wall.
    void find_floor_for_places_in(uint32_t zone);
    /// They have lost their body, and with it any seat.
    void unseat(uint32_t slot);
    void dispossess(uint32_t slot, std::string_view reason);

private:
    void note_departure(uint32_t slot, bool is_dead);
    void take_away(uint32_t slot, bool may_come_back, Ticket ticket);
    void change_hands(uint32_t slot, std::string_view failure, Ticket ticket);

    LifeParts life_;
    Peers peers_;
    const uint64_t& seed_;
};

} // namespace thorp
