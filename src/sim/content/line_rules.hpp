// What people can say, and what they can be asked.
#pragma once

#include "sim/content/hours.hpp"
#include "sim/content/patterns.hpp"

namespace thorp {

constexpr uint32_t max_lines = 1U << 17U;

/// What makes someone speak. A town's own questions are numbered on from these.
enum class Prompting : uint8_t {
    // The built-in questions.
    greet,
    farewell,
    self,
    news,
    where,
    opinion,
    incident,
    way,
    // In place of an answer.
    refuse,
    shrug,
    mute,
    // Unasked.
    pass,
    bumped,
    pressed,
    cold,
    deed,
    deed_reply,
    deed_refused,
    react,
    report,
    gossip,
    reply,
    chat
};
constexpr std::array<std::string_view, 23> prompting_names{
    "greet",      "farewell",     "self",  "news",   "where",  "opinion", "incident", "way",
    "refuse",     "shrug",        "mute",  "pass",   "bumped", "pressed", "cold",     "deed",
    "deed_reply", "deed_refused", "react", "report", "gossip", "reply",   "chat"};

constexpr uint32_t occasion_of(Prompting prompting) { return static_cast<uint32_t>(prompting); }

/// What may be so of something that is to be said.
enum class Case : uint8_t {
    // How they know of an incident.
    saw,
    heard,
    found,
    told,
    rumour,
    victim,
    tidings,
    // What they say of its culprit.
    sure,
    unsure,
    described,
    nameless,
    accusing,
    // Where someone is.
    here,
    seen,
    habit,
    dead,
    gone,
    // What they think of someone.
    loves,
    likes,
    indifferent,
    dislikes,
    hates,
    kin,
    themselves,
    asker,
    // How far a place is.
    near,
    far,
    elsewhere,
    // Small talk.
    plain,
    memory,
    dear,
    cheap,
    // The listener.
    stranger,
    known
};
constexpr std::array<std::string_view, 34> case_names{
    "saw",   "heard",  "found",      "told",     "rumour",   "victim",      "tidings",
    "sure",  "unsure", "described",  "nameless", "accusing", "here",        "seen",
    "habit", "dead",   "gone",       "loves",    "likes",    "indifferent", "dislikes",
    "hates", "kin",    "themselves", "asker",    "near",     "far",         "elsewhere",
    "plain", "memory", "dear",       "cheap",    "stranger", "known"};

using CaseSet = uint64_t;
constexpr CaseSet case_bit(Case one) { return CaseSet{1} << static_cast<uint32_t>(one); }

enum class Blank : uint8_t {
    speaker,
    listener,
    about,
    source,
    what,
    when,
    where,
    setting,
    place,
    subject,
    price,
    direction,
    distance,
    job,
    home,
    workplace
};
constexpr std::array<std::string_view, 16> blank_names{
    "speaker", "listener", "about", "source",    "what",     "when", "where", "setting",
    "place",   "subject",  "price", "direction", "distance", "job",  "home",  "workplace"};

constexpr uint32_t blank_bit(Blank blank) { return 1U << static_cast<uint32_t>(blank); }

/// When some texts may be said. Patterns are rows of the rules', or `no_index`.
struct LineRule {
    struct Text {
        String key; ///< Its own, for a recorded voice.
        String text;
        uint32_t blanks = 0;
    };

    String key;
    Vector<Text> texts;
    String context;
    Vector<uint32_t> occasions;
    CaseSet cases = 0;
    Vector<String> about;
    uint32_t speaker = no_index;
    uint32_t listener = no_index;
    uint32_t subject = no_index;
    When when;
    Hours hours;
    float chance = 1;
    uint32_t conditions_in_when = 0;
    uint32_t specificity = 0;
    uint32_t first_number = 0; ///< The texts of all rules are numbered in one series.
    bool is_built_in = false;
    bool is_impossible = false; ///< It is built in, and is for a season that the town lacks.
    String defined_at;
};

struct QuestionRule {
    enum class Object : uint8_t { nothing, person, place, incident };

    String key;
    Object about = Object::nothing;
    String text; ///< For a menu.
    uint32_t willing = no_index;
    uint32_t occasion = 0;
    String defined_at;
};
constexpr std::array<std::string_view, 4> question_object_names{"nothing", "person", "place",
                                                                "incident"};

struct LineRules {
    Vector<QuestionRule> questions;
    Vector<LineRule> lines;
    Vector<Vector<uint32_t>> lines_by_occasion;
    uint32_t text_count = 0;

    [[nodiscard]] std::string_view name_of(uint32_t occasion) const {
        return occasion < prompting_names.size()
                   ? prompting_names[occasion]
                   : std::string_view(questions[occasion - prompting_names.size()].key);
    }
};

void read_lines(const TownReader& town, Content& content);
/// The patterns must be compiled.
void index_lines(Content& content);

} // namespace thorp
