#pragma once

#include "sim/life/rules/matcher.hpp"
#include "sim/life/speech/phrasebook.hpp"
#include "sim/life/speech/saying.hpp"
#include "sim/life/store/voices.hpp"

namespace thorp {

/// Picks the line for what someone has to say, and fills its blanks.
class Lines {
public:
    struct Pick {
        const LineRule* rule = nullptr; ///< Null if none fits.
        uint32_t text = 0;              ///< Among the rule's.

        [[nodiscard]] std::string_view key() const {
            return rule != nullptr ? std::string_view(rule->texts[text].key) : "";
        }
    };

    Lines(const Content& content, const Clock& clock, const People& people,
          const Circumstances& circumstances, const Matcher& matcher, const Voices& voices,
          const Phrasebook& phrasebook)
        : content_(content), clock_(clock), people_(people), circumstances_(circumstances),
          matcher_(matcher), voices_(voices), phrasebook_(phrasebook) {}

    /// A town's own beat the built-in ones. Then what the speaker has lately said loses, the most
    /// specific wins, and ties go to what has not been heard for longest.
    [[nodiscard]] Pick pick(const Saying& saying) const;
    [[nodiscard]] Wording word(const Saying& saying, Pick pick) const;

private:
    [[nodiscard]] bool fits(const LineRule& rule, const Saying& saying) const;
    [[nodiscard]] uint32_t blanks_known_in(const Saying& saying) const;
    [[nodiscard]] Wording filling_for(Blank blank, const Saying& saying) const;

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    const Circumstances& circumstances_;
    const Matcher& matcher_;
    const Voices& voices_;
    const Phrasebook& phrasebook_;
};

} // namespace thorp
