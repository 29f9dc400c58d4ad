// Questions. Each opens a read window for just its own length.
#include "call.hpp"

#include <nlohmann/json.hpp>

namespace thorp::godot {
namespace {

using Json = nlohmann::ordered_json;

bool is_point(std::string_view key, const Json& value) {
    return (key == "at" || key == "points" || key == "building" || key == "plot") &&
           value.is_array() && value.size() == 3 && value[0].is_number();
}

/// Points become vectors, and zones their keys. The depth is thorp's own, and small.
Variant variant_of(const Running& running, const Json& value, std::string_view key = {}) {
    if (is_point(key, value)) {
        return running.space.vector_of({value[0], value[1], value[2]});
    }
    if (key == "zone" && value.is_number_unsigned()) {
        return key_of(running.zones, value.get<uint32_t>());
    }
    if (value.is_structured()) {
        Variant all = Variant::empty(value.is_array() ? Type::array : Type::dictionary);
        for (const auto& entry : value.items()) {
            if (value.is_array()) {
                all.append(variant_of(running, entry.value(), key));
            } else {
                all.set(entry.key(), variant_of(running, entry.value(), entry.key()));
            }
        }
        return all;
    }
    if (value.is_number()) {
        return value.is_number_float() ? Variant(value.get<double>())
                                       : Variant(value.get<int64_t>());
    }
    if (value.is_boolean()) {
        return value.get<bool>();
    }
    return value.is_string() ? Variant(value.get_ref<const std::string&>()) : Variant();
}

template <class Ask, class... Arguments>
Variant ask_json(Call& call, Ask ask, Arguments... arguments) {
    thorp_text json{};
    check(ask(call.reader(), arguments..., &json));
    return variant_of(call.running(), Json::parse(view_of(json)));
}

template <class Ask, class... Arguments>
Variant ask_people(Call& call, Ask ask, Arguments... arguments) {
    thorp_people people{};
    check(ask(call.reader(), arguments..., &people));
    std::vector<int64_t> ids;
    for (const thorp_person_id id : std::span(people.ids, people.count)) {
        ids.push_back(static_cast<int64_t>(id.bits));
    }
    return Variant::packed(std::span<const int64_t>(ids));
}

template <class Ask, class... Arguments>
Variant ask_number(Call& call, Ask ask, Arguments... arguments) {
    double number = 0;
    check(ask(call.reader(), arguments..., &number));
    return number;
}

template <auto Ask> Variant about_town(Call& call) { return ask_json(call, Ask); }
template <auto Ask> Variant about_person(Call& call) {
    return ask_json(call, Ask, call.id(call[0]));
}

template <auto Ask> Variant page_of_people(Call& call) {
    auto cursor = static_cast<uint64_t>(call[0].whole());
    thorp_text page{};
    check(Ask(call.reader(), &cursor, count_of(call[1].whole()), &page));
    Variant people = Variant::empty(Type::array);
    std::string_view lines = view_of(page);
    for (size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
        people.append(variant_of(call.running(), Json::parse(lines.substr(0, end))));
        lines.remove_prefix(end + 1);
    }
    return Variant::dictionary({{"people", people}, {"cursor", cursor}});
}

Variant position_dictionary(const Running& running, const thorp_position& position) {
    return Variant::dictionary({{"at", running.space.vector_of(position.at)},
                                {"zone", key_of(running.zones, position.zone)}});
}

Variant where_is(Call& call) {
    Where where;
    check(thorp_reader_where(call.reader(), call.id(call[0]), &where));
    const auto index = [](uint32_t place) { return place == THORP_NO_INDEX ? -1 : int64_t{place}; };
    Variant answer = position_dictionary(call.running(), where.position);
    answer.set("travelling", (where.flags & THORP_WHERE_TRAVELLING) != 0);
    answer.set("indoors", (where.flags & THORP_WHERE_INDOORS) != 0);
    answer.set("has_body", where.detail == THORP_DETAIL_EMBODIED);
    answer.set("activity", key_of(call.running().activities, where.activity));
    answer.set("place", index(where.place));
    answer.set("destination", index(where.destination));
    return answer;
}

Variant find_route(Call& call) {
    const thorp_position from = call.position(call[0]);
    const thorp_position to = call.position(call[1]);
    thorp_route route{};
    check(thorp_reader_find_route(call.reader(), &from, &to, &route));
    Variant points = Variant::empty(Type::array);
    for (const thorp_position& point : std::span(route.points, route.point_count)) {
        points.append(position_dictionary(call.running(), point));
    }
    return Variant::dictionary(
        {{"points", points}, {"length", route.length}, {"seconds", route.seconds}});
}

Variant can_see(Call& call) {
    const thorp_position from = call.position(call[0]);
    const thorp_position to = call.position(call[1]);
    uint32_t is_visible = 0;
    check(thorp_reader_can_see(call.reader(), &from, &to, &is_visible));
    return is_visible != 0;
}

Variant people_near(Call& call) {
    const thorp_position centre = call.position(call[0]);
    return ask_people(call, thorp_reader_people_near, &centre, call[1].number());
}

uint32_t place_asked_for(Call& call) {
    uint32_t place = 0;
    check(thorp_reader_find_place(call.reader(), call.text(call[0]), &place));
    return place;
}

Variant people_at(Call& call) {
    return ask_people(call, thorp_reader_people_at, place_asked_for(call));
}

Variant things_near(Call& call) {
    const thorp_position centre = call.position(call[0]);
    return ask_json(call, thorp_reader_things, &centre, call[1].number());
}

/// These two need no window.
template <auto Ask> Variant about_files(Call& call) {
    Town town;
    check(thorp_world_copy_town(call.world(), town.put()));
    thorp_text json{};
    check(Ask(town.get(), &json));
    Json answer = Json::parse(view_of(json));
    if (answer.is_object()) {
        answer.erase("largest_islands"); // They are in a town file's axes.
    }
    return variant_of(call.running(), answer);
}

} // namespace

Methods questions() {
    constexpr Parameter who = who_parameter;
    constexpr Parameter key = key_parameter;
    constexpr Parameter radius{"radius", Type::number};
    constexpr Parameter cursor{"cursor", Type::whole};
    constexpr Parameter most{"most", Type::whole};
    constexpr Type record = Type::dictionary;
    return {
        {"find_person",
         Type::whole,
         {key},
         [](Call& call) -> Variant { return call.id(call[0]).bits; }},
        {"find_place",
         Type::any,
         {key},
         [](Call& call) -> Variant { return place_asked_for(call); }},
        {"where_is", record, {who}, where_is},
        {"identify", record, {who}, about_person<thorp_reader_identify>},
        {"explain", record, {who}, about_person<thorp_reader_explain>},
        {"get_life", record, {who}, about_person<thorp_reader_life>},
        {"get_opinion",
         Type::number,
         {who, {"of"}},
         [](Call& call) {
             return ask_number(call, thorp_reader_opinion, call.id(call[0]), call.id(call[1]));
         }},
        {"get_standing",
         Type::number,
         {{"faction", Type::text}, {"of"}},
         [](Call& call) {
             return ask_number(call, thorp_reader_standing, call.text(call[0]), call.id(call[1]));
         }},
        {"get_variable",
         Type::number,
         {key},
         [](Call& call) { return ask_number(call, thorp_reader_variable, call.text(call[0])); }},
        {"get_incident",
         record,
         {key},
         [](Call& call) { return ask_json(call, thorp_reader_incident, call.text(call[0])); }},
        {"people_near", Type::wholes, {where_parameter, radius}, people_near},
        {"people_at", Type::wholes, {{"place", Type::text}}, people_at},
        {"people_tagged",
         Type::wholes,
         {{"tag", Type::text}},
         [](Call& call) {
             return ask_people(call, thorp_reader_people_tagged, call.text(call[0]));
         }},
        {"people_named",
         Type::wholes,
         {{"part", Type::text}, most},
         [](Call& call) {
             return ask_people(call, thorp_reader_people_named, call.text(call[0]),
                               count_of(call[1].whole()));
         }},
        {"things_near", Type::array, {where_parameter, radius}, things_near},
        {"find_route", record, {{"from"}, {"to"}}, find_route},
        {"can_see", Type::flag, {{"from"}, {"to"}}, can_see},
        {"get_map", record, {}, about_town<thorp_reader_map>},
        {"get_ledger", record, {}, about_town<thorp_reader_ledger>},
        {"get_census", record, {cursor, most}, page_of_people<thorp_reader_census>},
        {"get_doings", record, {cursor, most}, page_of_people<thorp_reader_doings>},
        {"get_summary", record, {}, about_town<thorp_reader_summary>},
        {"get_statistics", record, {}, about_town<thorp_reader_statistics>},
        {"get_session", record, {}, about_town<thorp_reader_session>},
        {"get_patch_report", record, {}, about_town<thorp_reader_patch_report>},
        {"get_facts", record, {}, about_files<thorp_town_facts>},
        {"get_problems", Type::array, {}, about_files<thorp_town_problems>},
    };
}

} // namespace thorp::godot
