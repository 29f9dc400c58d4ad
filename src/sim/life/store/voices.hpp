// What is about to be said unasked, and what has been said lately.
#pragma once

#include "sim/life/store/people.hpp"

namespace thorp {

/// Past this, nothing more is said unasked until some of it has been.
constexpr uint32_t max_cues = 512;
constexpr uint32_t lines_remembered = 1024;

struct Cue {
    Prompting prompting = Prompting::chat;
    PersonTag speaker = PersonTag::nobody;
    PersonTag listener = PersonTag::nobody;
    uint32_t row = 0; ///< Of a deed or a reaction.
    Belief account{}; ///< Of the incident, if there is one.
    Time due_at = 0;
};

class Voices {
public:
    Voices(const Content& content, const Clock& clock, const People& people)
        : content_(content), clock_(clock), people_(people), last_said_(content.speech.text_count) {
    }

    /// Only those who have bodies are heard, and players speak for themselves. It waits its turn
    /// among those who are talking, or is passed over if it is only a remark. `listener` may be
    /// `no_index`.
    void cue(Prompting prompting, uint32_t speaker, uint32_t listener, uint32_t row = 0,
             const Belief& account = {}) {
        if (people_.is_anyone_embodied() && people_[speaker].detail == Detail::embodied &&
            !people_[speaker].is_avatar) {
            schedule({prompting, people_.tag_of(speaker),
                      listener != no_index ? people_.tag_of(listener) : PersonTag::nobody, row,
                      account});
        }
    }
    /// Replaces `due`.
    void take_due(Vector<Cue>& due);
    [[nodiscard]] Time quiet_until() const;

    /// `text` is a number in the series of all lines' texts, like the next.
    void note_said(PersonTag speaker, uint32_t text);
    /// It is greater the later anyone said it, and 0 if that is forgotten.
    [[nodiscard]] uint64_t recency_of(uint32_t text) const {
        return last_said_[text] + lines_remembered > said_count_ ? last_said_[text] : 0;
    }
    /// In order. With `PersonTag::nobody`, by anyone.
    [[nodiscard]] Vector<uint32_t> lately_said_by(PersonTag speaker) const;
    [[nodiscard]] uint64_t said_count() const { return said_count_; }

    /// A patch begins with none of it.
    void describe_state(Archive& archive);
    void reset_caches();

private:
    struct Said {
        PersonTag speaker = PersonTag::nobody;
        uint32_t text = 0;
        Time time = 0;
    };

    void schedule(Cue cue);
    [[nodiscard]] bool shares_talk(const Cue& cue, PersonTag other) const;
    /// 0 is the latest.
    [[nodiscard]] const Said& said_at(size_t age) const {
        return said_[(said_count_ - 1 - age) % lines_remembered];
    }

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    Vector<Cue> cues_;
    Vector<Said> said_; // A ring, once it is full.
    uint64_t said_count_ = 0;
    Vector<uint64_t> last_said_; // By text. It is a cache.
};

} // namespace thorp
