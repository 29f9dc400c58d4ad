#pragma once

#include "sim/life/society/news.hpp"
#include "sim/life/speech/lines.hpp"
#include "sim/life/speech/replies.hpp"
#include "sim/life/venues/shops.hpp"

namespace thorp {

/// Has people say things: in answer to a player, and unasked where they are watched.
class Talks {
public:
    Talks(const Content& content, const Clock& clock, People& people, const Announcer& announcer,
          const Incidents& incidents, Voices& voices, Glimpses& glimpses,
          const Testimony& testimony, const Positions& positions, const Presence& presence,
          Orders& orders, News& news, const Lines& lines, const Replies& replies,
          const Shops& shops)
        : content_(content), clock_(clock), people_(people), announcer_(announcer),
          incidents_(incidents), voices_(voices), glimpses_(glimpses), testimony_(testimony),
          positions_(positions), presence_(presence), orders_(orders), news_(news), lines_(lines),
          replies_(replies), shops_(shops) {}

    /// Says what is due.
    void step();
    [[nodiscard]] Time quiet_until() const { return voices_.quiet_until(); }

    /// What they would answer. It changes nothing.
    [[nodiscard]] Saying answer_to(const Replies::Question& question) const;

    void handle(const Ask& command, Ticket ticket);
    void handle(const BeginTalk& command, Ticket ticket);
    void handle(const EndTalk& command, Ticket ticket);

private:
    /// What is asked for is announced even if no line fits it. False if none does.
    bool say(const Saying& saying, Ticket ticket, bool is_asked_for);
    void say_on(Prompting prompting, uint32_t speaker, uint32_t listener, Ticket ticket);
    void speak(const Cue& cue);
    void let_players_overhear(const Saying& saying);
    void take_in(uint32_t listener, const Saying& saying);

    const Content& content_;
    const Clock& clock_;
    People& people_;
    const Announcer& announcer_;
    const Incidents& incidents_;
    Voices& voices_;
    Glimpses& glimpses_;
    const Testimony& testimony_;
    const Positions& positions_;
    const Presence& presence_;
    Orders& orders_;
    News& news_;
    const Lines& lines_;
    const Replies& replies_;
    const Shops& shops_;
    Vector<Cue> due_;
};

} // namespace thorp
