#pragma once

#include "sim/life/abroad/boarding.hpp"
#include "sim/life/abroad/landing.hpp"
#include "sim/life/abroad/passage_book.hpp"
#include "sim/life/growth/housing.hpp"

namespace thorp {

/// Who leaves for another town and who is let in, by the game's commands and by the routes.
class Travels {
public:
    Travels(const Content& content, const Clock& clock, const Ground& ground, const Places& places,
            People& people, const Announcer& announcer, const Circumstances& circumstances,
            Stores& stores, Estates& estates, Livelihood& livelihood, Population& population,
            Control& control, const Housing& housing, Strangers& strangers,
            const Boarding& boarding, Landing& landing)
        : content_(content), clock_(clock), ground_(ground), places_(places), people_(people),
          announcer_(announcer), circumstances_(circumstances), stores_(stores), estates_(estates),
          livelihood_(livelihood), population_(population), control_(control), housing_(housing),
          strangers_(strangers), boarding_(boarding), landing_(landing) {}

    [[nodiscard]] const PassageBook& book() const { return book_; }
    void run_hour(int64_t hour);

    void add_handlers(CommandTable& table);
    void handle(const NameTown& command, Ticket ticket);
    void handle(const SendTo& command, Ticket ticket);
    void handle(const Admit& command, Ticket ticket);
    void handle(const CloseDeparture& command, Ticket /*ticket*/) { book_.close(command.number); }

    void describe_state(Archive& archive);
    void take_over(const Travels& old) {
        book_ = old.book_;
        visits_ = old.visits_;
    }

private:
    /// Someone who goes back by themselves.
    struct Visit {
        PersonTag who = PersonTag::nobody;
        String town;
        Time ends_at = 0; ///< On the calendar.
    };
    struct Voyage {
        String town;
        float stay_days = 0;
        bool is_for_good = false; ///< So their places go to their heirs.
        Ticket ticket = 0;
    };

    void send(std::span<const uint32_t> slots, const Voyage& voyage);
    /// Likewise, but whoever cannot go stays.
    void send_if_able(std::span<const uint32_t> slots, const Voyage& voyage);
    [[nodiscard]] Money see_off(uint32_t slot, const Voyage& voyage);
    [[nodiscard]] std::optional<Landing::Quay> find_quay() const;
    [[nodiscard]] bool is_free_to_go(uint32_t slot) const;
    [[nodiscard]] Vector<uint32_t> draw_family(Random& random) const;
    void sail(const RouteRule& route, Random& random);
    void end_visits();

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Stores& stores_;
    Estates& estates_;
    Livelihood& livelihood_;
    Population& population_;
    Control& control_;
    const Housing& housing_;
    Strangers& strangers_;
    const Boarding& boarding_;
    Landing& landing_;
    PassageBook book_;
    Vector<Visit> visits_;
};

} // namespace thorp
