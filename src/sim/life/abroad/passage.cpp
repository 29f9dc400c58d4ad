#include "sim/life/abroad/passage.hpp"

#include "base/base64.hpp"
#include "base/binary_archive.hpp"
#include "base/hash.hpp"
#include "sim/life/store/belongings.hpp"
#include "sim/protocol/arguments.hpp"

namespace thorp {

namespace {

constexpr uint32_t passage_format = 1;
/// No list can be longer than the text that holds it.
constexpr size_t most_rows = max_passage_bytes;
constexpr Range<float> share_range{0, 1};

void describe_word(Archive& archive, std::string_view name, String& word) {
    archive.text(name, word, max_key_bytes);
    require(word.empty() || is_key(word), "'", name, "' is not valid text");
}

/// Describes the parts that name rows of a passage whose tables have been described already.
class PassageParts {
public:
    PassageParts(Archive& archive, const Passage& passage) : archive_(archive), passage_(passage) {}

    void identity(Passage::Identity& identity) const {
        archive_.key("town", identity.town);
        describe(archive_, "tag", identity.tag);
        archive_.key("key", identity.key);
        describe_word(archive_, "given_name", identity.given_name);
        describe_word(archive_, "family_name", identity.family_name);
        archive_.field("sex", identity.sex, Sex::male);
        archive_.field("is_dead", identity.is_dead);
    }

    void news(Passage::News& news) const {
        archive_.key("kind", news.kind);
        describe_word(archive_, "key", news.key);
        person("culprit", news.culprit);
        person("victim", news.victim);
        archive_.field("hours_ago", news.hours_ago, {0, oldest_news_hours});
        archive_.field("sex", news.looks.sex, Sex::male);
        archive_.field("age", news.looks.age, Looks::Age::old);
        archive_.field("is_disguised", news.is_disguised);
        archive_.field("is_settled", news.is_settled);
    }

    void traveller(Passage::Traveller& traveller) const {
        archive_.index("who", traveller.who, passage_.identities.size());
        for (uint32_t& forebear : traveller.descent) {
            person("descent", forebear);
        }
        condition(traveller);
        nature(traveller);
        archive_.field("money", traveller.money, money_range);
        archive_.list("goods", traveller.goods, most_rows, [&](Passage::Goods& goods) {
            archive_.key("good", goods.good);
            archive_.field("amount", goods.amount, {0, most_owned});
        });
        mind(traveller);
    }

private:
    void person(std::string_view name, uint32_t& row) const {
        archive_.optional_index(name, row, passage_.identities.size());
    }

    void measures(std::string_view name, Vector<Passage::Measure>& list, Range<float> range) const {
        archive_.list(name, list, most_rows, [&](Passage::Measure& measure) {
            archive_.key("key", measure.key);
            archive_.field("value", measure.value, range);
        });
    }

    void condition(Passage::Traveller& traveller) const {
        archive_.field("age_days", traveller.age_days, {0, INT32_MAX});
        archive_.field("speed", traveller.speed_mps, speed_range_mps);
        archive_.field("clock_offset", traveller.clock_offset_hours,
                       {-hours_per_day, hours_per_day});
        archive_.field("contentment", traveller.contentment, share_range);
        archive_.field("hunger", traveller.hunger, share_range);
        archive_.field("radius", traveller.radius_m, {0, body_radius_range_m.high});
        archive_.field("days_to_birth", traveller.days_to_birth, {-1, INT16_MAX});
        archive_.field("is_protected", traveller.is_protected);
        archive_.field("systems", traveller.systems.bits);
        measures("needs", traveller.needs, share_range);
        measures("statuses", traveller.statuses, {0, far_away});
    }

    void nature(Passage::Traveller& traveller) const {
        describe_word(archive_, "culture", traveller.culture);
        describe_word(archive_, "faction", traveller.faction);
        archive_.shared("labels", traveller.labels);
        describe_keys(archive_, "traits", traveller.traits, most_rows);
        describe_keys(archive_, "interests", traveller.interests, most_rows);
        describe_keys(archive_, "likes", traveller.likes, most_rows);
        describe_keys(archive_, "dislikes", traveller.dislikes, most_rows);
        measures("abilities", traveller.abilities, share_range);
        measures("skills", traveller.skills, {0, far_away});
    }

    void mind(Passage::Traveller& traveller) const {
        archive_.list("memories", traveller.memories, max_memories,
                      [&](Passage::Recollection& memory) {
                          archive_.key("kind", memory.kind);
                          describe_word(archive_, "subject", memory.subject);
                          archive_.field("days_ago", memory.days_ago, {0, INT32_MAX});
                          archive_.field("is_kept", memory.is_kept);
                      });
        archive_.list("feelings", traveller.feelings, max_feelings, [&](Passage::Regard& feeling) {
            archive_.index("about", feeling.about, passage_.identities.size());
            archive_.key("reason", feeling.reason);
            archive_.field("hours_ago", feeling.hours_ago, {0, Feeling::hour_mask});
            archive_.field("steps", feeling.steps);
            archive_.field("is_everyday", feeling.is_everyday);
            archive_.optional_index("incident", feeling.incident, passage_.news.size());
        });
        archive_.list("beliefs", traveller.beliefs, max_known, [&](Passage::Account& account) {
            archive_.index("incident", account.incident, passage_.news.size());
            person("from", account.from);
            person("culprit", account.culprit);
            person("origin", account.origin);
            archive_.record("belief", account.belief);
        });
    }

    Archive& archive_;
    const Passage& passage_;
};

void describe_passage(Archive& archive, Passage& passage) {
    uint32_t format = passage_format;
    archive.field("format", format);
    require(format == passage_format, "the passage is of format ", format,
            ", which this version of thorp cannot read");
    archive.key("from", passage.from);
    archive.key("to", passage.to);
    archive.field("serial", passage.serial, {0, UINT32_MAX - 1});
    archive.field("is_turned_back", passage.is_turned_back);
    archive.field("stay_days", passage.stay_days, {0, longest_stay_days});
    archive.field("days_per_year", passage.days_per_year, {1, INT32_MAX});
    const PassageParts parts(archive, passage);
    archive.list("identities", passage.identities, most_rows,
                 [&](Passage::Identity& identity) { parts.identity(identity); });
    archive.list("news", passage.news, most_rows, [&](Passage::News& news) { parts.news(news); });
    archive.list("travellers", passage.travellers, most_rows,
                 [&](Passage::Traveller& traveller) { parts.traveller(traveller); });
}

uint64_t checksum_of(std::span<const uint8_t> bytes) {
    return hash_text(String(bytes.begin(), bytes.end()));
}

} // namespace

String text_of(Passage passage) {
    Bytes bytes;
    BinaryWriter writer(bytes);
    describe_passage(writer, passage);
    uint64_t checksum = checksum_of(bytes);
    writer.field("checksum", checksum);
    return to_base64(bytes);
}

Passage read_passage(std::string_view text) {
    const std::optional<Bytes> bytes = from_base64(text);
    if (!bytes || bytes->size() < sizeof(uint64_t)) {
        refuse("that is not a passage");
    }
    const std::span<const uint8_t> body(bytes->data(), bytes->size() - sizeof(uint64_t));
    uint64_t checksum = 0;
    BinaryReader(std::span(*bytes).subspan(body.size())).field("checksum", checksum);
    require(checksum == checksum_of(body), "the passage is damaged, or is not one");

    Passage passage;
    BinaryReader reader(body);
    describe_passage(reader, passage);
    require(reader.rest().empty(), "the passage is too long");
    return passage;
}

} // namespace thorp
