#include "sim/life/abroad/passage_book.hpp"

#include "base/sorted.hpp"
#include "sim/content/document.hpp"
#include "sim/protocol/arguments.hpp"

namespace thorp {

namespace {

constexpr size_t max_partners = 65536;
constexpr size_t max_outgoing = 65536;

} // namespace

PassageBook::Partner& PassageBook::partner(const String& town) {
    const uint32_t row = row_of(partners_, town);
    return row != no_index ? partners_[row] : partners_.emplace_back(Partner{town, 0, 0, {}});
}

void PassageBook::check_room(const String& town, size_t count) const {
    require(outgoing_.size() + count <= max_outgoing, max_outgoing,
            " departures are waiting to be closed");
    const uint32_t row = row_of(partners_, town);
    require(row != no_index || partners_.size() < max_partners,
            "too many other towns: the limit is ", max_partners);
    require(row == no_index || partners_[row].come_early.size() < max_people,
            "too many passages from '", town, "' are missing");
}

void PassageBook::post(Passage passage, Vector<String> who) {
    passage.serial = partner(passage.to).sent++;
    outgoing_.push_back({++last_number_, passage.to, std::move(who), text_of(passage)});
}

void PassageBook::close(uint64_t number) {
    std::erase_if(outgoing_, [&](const Outgoing& one) { return one.number == number; });
}

bool PassageBook::has_come(const Passage& passage) const {
    const uint32_t row = row_of(partners_, passage.from);
    return row != no_index &&
           (passage.serial < partners_[row].come ||
            std::ranges::binary_search(partners_[row].come_early, passage.serial));
}

void PassageBook::note_come(const Passage& passage) {
    Partner& from = partner(passage.from);
    insert_sorted(from.come_early, passage.serial);
    auto first_early = from.come_early.begin();
    for (; first_early != from.come_early.end() && *first_early == from.come; ++first_early) {
        ++from.come;
    }
    from.come_early.erase(from.come_early.begin(), first_early);
}

void PassageBook::describe_state(Archive& archive) {
    archive.field("last_number", last_number_);
    archive.list("partners", partners_, max_partners, [&](Partner& partner) {
        archive.begin_record({});
        archive.key("town", partner.key);
        archive.field("sent", partner.sent, {0, INT32_MAX});
        archive.field("come", partner.come);
        archive.list("come_early", partner.come_early, max_people,
                     [&](uint32_t& serial) { archive.field({}, serial); });
        require(std::ranges::is_sorted(partner.come_early), "passages are out of order");
        archive.end_record();
    });
    archive.list("outgoing", outgoing_, max_outgoing, [&](Outgoing& outgoing) {
        archive.begin_record({});
        archive.field("number", outgoing.number);
        archive.key("town", outgoing.town);
        describe_keys(archive, "who", outgoing.who, max_passage_bytes);
        archive.text("passage", outgoing.passage, max_passage_bytes);
        archive.end_record();
    });
}

} // namespace thorp
